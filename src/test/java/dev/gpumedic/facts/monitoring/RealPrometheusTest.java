package dev.gpumedic.facts.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.gpumedic.diagnosis.Finding;
import dev.gpumedic.evidence.ServicePage;
import dev.gpumedic.testing.TestCluster;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Reads the targets of a real Prometheus, which scrapes a stand-in exporter on the loopback
 * address.
 */
class RealPrometheusTest {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final int POLLS = 1200;

  @Test
  void aTargetIsUpWhileTheExporterAnswersAndDownOnceItStops(@TempDir Path folder)
      throws IOException, InterruptedException {
    Path program = program();
    HttpServer exporter = exporter();
    String address = LOOPBACK.getHostAddress() + ":" + exporter.getAddress().getPort();
    String web = LOOPBACK.getHostAddress() + ":" + freePort();
    Path config =
        Files.writeString(
            folder.resolve("prometheus.yaml"),
            "scrape_configs: [{job_name: gpus, scrape_interval: 1s, static_configs: [{targets: ['%s']}]}]"
                .formatted(address));
    Process prometheus =
        new ProcessBuilder(
                program.toString(),
                "--config.file=" + config,
                "--storage.tsdb.path=" + folder.resolve("data"),
                "--web.listen-address=" + web)
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
    try {
      // No monitor exists, so only the live target keeps this from being an alarm.
      assertThat(seeing(await(web, "up", "")).alarms()).isEmpty();
      exporter.stop(0);
      Finding finding = seeing(await(web, "down", "refused")).only("metrics.target-down");
      assertThat(finding.summary()).contains("the connection is refused");
      assertThat(finding.evidence())
          .anyMatch(quote -> quote.text().startsWith("http://" + address + "/metrics is down"));
    } finally {
      exporter.stop(0);
      prometheus.destroyForcibly().waitFor();
    }
  }

  private static TestCluster seeing(String page) {
    MonitoredCluster links = new MonitoredCluster();
    return links
        .at(LOOPBACK.getHostAddress())
        .with(links.service, links.prometheus)
        .evidence(MonitoredCluster.targets(page));
  }

  private static String await(String web, String health, String error) throws InterruptedException {
    String page = "";
    for (int poll = 0; poll < POLLS; poll++) {
      try (InputStream in =
          URI.create("http://" + web + ServicePage.TARGETS.path()).toURL().openStream()) {
        page = new String(in.readAllBytes(), UTF_8);
        if (page.contains("\"health\":\"" + health + "\"") && page.contains(error)) {
          return page;
        }
      } catch (IOException starting) {
        page = starting.toString();
      }
      Thread.sleep(100);
    }
    throw new AssertionError("The target never became " + health + ": " + page);
  }

  private static HttpServer exporter() throws IOException {
    HttpServer server = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
    server.createContext(
        "/metrics",
        exchange -> {
          byte[] page = "DCGM_FI_DEV_GPU_TEMP{gpu=\"0\"} 41\n".getBytes(UTF_8);
          exchange.getResponseHeaders().add("Content-Type", "text/plain; version=0.0.4");
          exchange.sendResponseHeaders(200, page.length);
          try (OutputStream body = exchange.getResponseBody()) {
            body.write(page);
          }
        });
    server.start();
    return server;
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, LOOPBACK)) {
      return socket.getLocalPort();
    }
  }

  private static Path program() {
    Optional<Path> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .map(folder -> Path.of(folder, "prometheus"))
            .filter(Files::isExecutable)
            .findFirst();
    String reason =
        "prometheus is not on the PATH; install Debian's or conda-forge's package of that name";
    assertThat(found.isPresent() || !"true".equals(System.getenv("CI"))).as(reason).isTrue();
    Assumptions.assumeTrue(found.isPresent(), reason);
    return found.orElseThrow();
  }
}
