package dev.gpumedic.evidence;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;

/** The only pages that are read through the service proxy. */
public enum ServicePage {
  // On a big cluster the dropped targets are most of the reply, so they are not asked for.
  TARGETS("targets", "/api/v1/targets?state=active"),
  METRICS("metrics", "/metrics"),
  ACTIVITY("activity", "/api/v1/query?query=");

  private final String fileName;
  private final String path;

  ServicePage(String fileName, String path) {
    this.fileName = fileName;
    this.path = path;
  }

  /** Its name under {@code http/} in a bundle. */
  public String fileName() {
    return fileName;
  }

  public String path() {
    return this == ACTIVITY
        ? path + URLEncoder.encode(ActivityQuery.promQl(), StandardCharsets.UTF_8)
        : path;
  }
}
