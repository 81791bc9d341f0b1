package dev.gpumedic.source.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.evidence.Need;
import dev.gpumedic.evidence.Scope;
import dev.gpumedic.evidence.Snapshot;
import dev.gpumedic.evidence.kube.ConfigMap;
import dev.gpumedic.evidence.kube.Kinds;
import dev.gpumedic.evidence.kube.Pod;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.source.cluster.connect.Connection;
import dev.gpumedic.source.cluster.read.LiveSource;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.*;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@OnLab(Lab.Shape.CONTROL_PLANE)
class FaultsLabTest {
  private static final String POD_LIST = "^/api/v1/pods\\?limit";
  private static final String LATER_PAGE = "^/api/v1/pods\\?.*continue=";
  private static final String EXPIRED =
      "{\"kind\":\"Status\",\"code\":410,\"message\":\"too old\"}";
  private static final int ALWAYS = 1000;

  private FaultProxy proxy;

  @BeforeAll
  static void fill(Lab lab) {
    SmallCluster.create(lab);
  }

  @BeforeEach
  void start(Lab lab, @TempDir Path home) throws IOException {
    proxy = new FaultProxy(lab, home);
  }

  @AfterEach
  void stop() {
    proxy.close();
  }

  @Test
  void waitsAsLongAsAThrottledServerAsks() {
    List<Instant> asked = new CopyOnWriteArrayList<>();
    proxy.on(
        POD_LIST,
        2,
        (exchange, path) -> {
          asked.add(Instant.now());
          FaultProxy.status(429, "1", "Too many requests, please try again later.")
              .answer(exchange, path);
        });
    assertListsEveryPodOnce();
    assertThat(asked.get(1)).isAfterOrEqualTo(asked.get(0).plusSeconds(1));
  }

  @Test
  void outlastsPassingServerErrors() {
    proxy.on(POD_LIST, 1, FaultProxy.status(502, "", "<html>Bad Gateway</html>"));
    proxy.on(LATER_PAGE, 2, FaultProxy.status(503, "", ""));
    assertListsEveryPodOnce();
  }

  @Test
  void startsAgainWhenAListExpires() {
    proxy.on(LATER_PAGE, 1, FaultProxy.status(410, "", EXPIRED));
    assertListsEveryPodOnce();
  }

  @Test
  void goesOnPastAnEmptyPage() {
    proxy.on(
        LATER_PAGE,
        1,
        (exchange, path) ->
            FaultProxy.reply(
                exchange,
                200,
                "{\"metadata\":{\"continue\":\"after-"
                    + path.split("continue=", 2)[1]
                    + "\"},\"items\":[]}"));
    proxy.on(
        "continue=after-",
        1,
        (exchange, path) ->
            FaultProxy.reply(exchange, 200, proxy.fetch(path.replace("after-", ""))));
    assertListsEveryPodOnce();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void readsAgainWhatWasCutShort(boolean drops) {
    proxy.on(LATER_PAGE, 1, proxy.cutShort(drops));
    assertListsEveryPodOnce();
  }

  @Test
  void aLastingFaultIsNeverHealthy() {
    assertThat(proxy.cli().run("diagnose").exit()).isZero();
    proxy.on(POD_LIST, ALWAYS, FaultProxy.status(500, "", "etcdserver: leader changed"));
    assertIncomplete(proxy.cli().run("diagnose", "-o", "json"), "leader changed");
  }

  @Test
  void aListThatIsAlwaysCutShortIsUnchecked() {
    proxy.on(LATER_PAGE, ALWAYS, proxy.cutShort(false));
    assertIncomplete(proxy.cli().run("diagnose", "-o", "json"), "the reply");
  }

  @Test
  void aStallEndsAtTheRequestTimeout() {
    proxy.on(LATER_PAGE, ALWAYS, FaultProxy.stall(Duration.ofMinutes(5)));
    assertIncomplete(
        proxy.cli().run("diagnose", "-o", "json", "--request-timeout", "3s"),
        "no answer came for 3 s");
  }

  @Test
  void aWebServerIsNoCluster() {
    proxy.on("", ALWAYS, FaultProxy.status(404, "", "<html>Not Found</html>"));
    Cli.Result result = proxy.cli().run("diagnose");
    assertThat(result.exit()).isEqualTo(4);
    assertThat(result.err()).hasLineCount(1).contains("is not Kubernetes");
  }

  @Test
  void sendsFewRequestsAtOnce() {
    proxy.on("", ALWAYS, proxy.slow());
    try (ClusterApi cluster = proxy.cluster()) {
      LiveSource source = LiveSources.over(cluster);
      Snapshot all =
          source.fetch(
              source.start(),
              Kinds.all().stream()
                  .map(kind -> new Need.Listing(kind, Scope.ALL))
                  .collect(Collectors.toSet()));
      assertThat(all.unread()).isEmpty();
    }
    assertThat(proxy.mostAtOnce.get()).isBetween(2, Connection.MOST_AT_ONCE);
  }

  @Test
  void aWatchSurvivesExpiryAndABrokenConnection(Lab lab) {
    proxy.on(
        "watch=true",
        1,
        FaultProxy.status(200, "", "{\"type\":\"ERROR\",\"object\":" + EXPIRED + "}\n"));
    proxy.on("watch=true", 1, FaultProxy.status(200, "", "{\"type\":\"ADDED\",\"obj"));
    List<String> heard = new CopyOnWriteArrayList<>();
    Watch.Listener<ConfigMap> listener =
        new Watch.Listener<>() {
          @Override
          public void listed(List<ConfigMap> items) {
            heard.add("listed " + items.size());
          }

          @Override
          public void changed(ConfigMap item) {
            heard.add("changed " + item.name());
          }

          @Override
          public void deleted(ConfigMap item) {
            heard.add("deleted " + item.name());
          }

          @Override
          public void broke(String why) {
            heard.add(why);
          }
        };
    try (ClusterApi cluster = proxy.cluster()) {
      Watch<ConfigMap> watch =
          Watch.open(cluster, Kinds.CONFIG_MAP, new Scope.Named("ml", "news"), listener);
      Lab.await("a second list", () -> heard.size() >= 2);
      lab.kubectl("-n", "ml", "create", "configmap", "news");
      lab.kubectl("-n", "ml", "delete", "configmap", "news");
      Lab.await("both events", () -> heard.size() >= 4);
      watch.close();
    }
    assertThat(heard).containsExactly("listed 0", "listed 0", "changed news", "deleted news");
  }

  private void assertListsEveryPodOnce() {
    try (ClusterApi cluster = proxy.cluster()) {
      assertThat(cluster.list(Kinds.POD, Scope.ALL))
          .extracting(Pod::name)
          .isEqualTo(SmallCluster.PODS);
    }
    assertThat(proxy.allFaultsHappened()).isTrue();
  }

  private static void assertIncomplete(Cli.Result result, String why) {
    assertThat(result.exit()).as(result.out() + result.err()).isEqualTo(3);
    assertThat(result.json().at("unchecked").json()).contains("pods", why);
  }
}
