package dev.gpumedic.facts.monitoring;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Key;
import dev.gpumedic.support.document.Malformed;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The reply of Prometheus's /api/v1/targets. */
public record ScrapeTargets(String status, Data data) {
  /** A saved reply may also hold dropped targets, which are skipped unread. */
  public record Data(List<Target> activeTargets) {}

  /** {@code health} is up, down, or unknown before the first scrape. */
  public record Target(
      Discovered discoveredLabels,
      String scrapePool,
      String scrapeUrl,
      String health,
      String lastError) {
    private static final Pattern ADDRESS = Pattern.compile("^\\w+://([^/]+)");

    /** Such as 10.0.0.7:9400. */
    public String address() {
      Matcher address = ADDRESS.matcher(scrapeUrl);
      return address.find() ? address.group(1) : "";
    }

    /** The address without its port, and without the brackets of IPv6. */
    public String host() {
      return address().replaceFirst(":\\d+$", "").replaceAll("[\\[\\]]", "");
    }
  }

  /** What service discovery knew, before any relabelling. */
  public record Discovered(
      @Key("__meta_kubernetes_namespace") String namespace,
      @Key("__meta_kubernetes_pod_name") String pod) {}

  /** Unknown if something else answered, such as a login page. */
  public static List<Target> parse(String page, String source) {
    try {
      ScrapeTargets reply = Documents.read(page, ScrapeTargets.class);
      if (reply.status().equals("success")) {
        return reply.data().activeTargets();
      }
      throw Unknown.because(source, "Prometheus did not answer with its targets");
    } catch (Malformed malformed) {
      throw Unknown.because(
          source, "the reply is not Prometheus's list of targets; a proxy may be in front of it");
    }
  }
}
