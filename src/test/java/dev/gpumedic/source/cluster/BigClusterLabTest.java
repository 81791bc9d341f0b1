package dev.gpumedic.source.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.cli.Cli;
import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The proxy says that the cluster has many pods. All else is the real server's. */
@OnLab(Lab.Shape.CONTROL_PLANE)
class BigClusterLabTest {
  private static final int ALWAYS = 1000;
  private static final String COUNT = "^/api/v1/pods\\?limit=1$";
  private static final String TABLE = "includeObject=None";
  private static final String ALL_PODS = "/api/v1/pods?limit=1000";
  private static final String OUTSIDE = "spec.nodeName%21%3D";
  private static final String ONE_NODE = "spec.nodeName%3Dnode-";

  private static Tree findingsOfAllPods;
  private FaultProxy proxy;

  @BeforeAll
  static void fill(Lab lab) {
    lab.script("fill", "52", "104");
    lab.apply(
        """
        apiVersion: v1
        kind: Pod
        metadata: {name: stray, namespace: team-1}
        spec:
          nodeName: node-1
          containers: [{name: main, image: "%s", resources: {limits: {nvidia.com/gpu: 1}}}]
        """
            .formatted(Lab.IMAGE));
    lab.kubectl(
        "-n",
        "team-1",
        "patch",
        "pod/stray",
        "--subresource=status",
        "--type=merge",
        "-p",
        """
        {"status": {"phase": "Running", "containerStatuses": [{"name": "main", "restartCount": 9,
          "state": {"waiting": {"reason": "CrashLoopBackOff"}}, "lastState": {"terminated": {"exitCode": 3}}}]}}
        """);
    Lab.await(
        "the scheduler's verdict",
        () -> lab.kubectl("-n", "team-0", "get", "events").contains("FailedScheduling"));
    findingsOfAllPods = findings(lab.cli());
  }

  @BeforeEach
  void start(Lab lab, @TempDir Path home) throws IOException {
    proxy = new FaultProxy(lab, home);
    proxy.on(
        COUNT, ALWAYS, FaultProxy.status(200, "", "{\"metadata\":{\"remainingItemCount\":9000}}"));
  }

  @AfterEach
  void stop() {
    proxy.close();
  }

  @Test
  void findsACrashOnAnOrdinaryNodeWithoutReadingEveryPod() {
    proxy.on(TABLE, ALWAYS, proxy.rewriting("", ""));

    assertSameFindings();
    assertThat(findingsOfAllPods.json()).contains("pod/team-1/stray", "pod/team-0/too-big");
    assertThat(proxy.paths).doesNotContain(ALL_PODS);
    assertThat(requests(OUTSIDE)).isEqualTo(1);
    assertThat(requests(ONE_NODE)).isEqualTo(1);
  }

  @Test
  void asksNodeByNodeWhereALongAddressIsRefused() {
    proxy.on(TABLE, ALWAYS, proxy.rewriting("", ""));
    proxy.on(OUTSIDE, ALWAYS, FaultProxy.status(414, "", "Request-URI Too Large"));

    assertSameFindings();
    assertThat(proxy.paths).doesNotContain(ALL_PODS);
    assertThat(requests(ONE_NODE)).isEqualTo(14);
  }

  @Test
  void readsOneListWhereTheCacheDoesNotAnswer() {
    proxy.on(TABLE, ALWAYS, proxy.rewriting("resourceVersion=0&", ""));

    assertSameFindings();
    assertThat(proxy.paths).contains(ALL_PODS);
    assertThat(requests("spec.nodeName")).isZero();
  }

  @Test
  void readsOneListWhereNoTableComes() {
    proxy.on(TABLE, ALWAYS, FaultProxy.status(406, "", "Not Acceptable"));

    assertSameFindings();
    assertThat(proxy.paths).contains(ALL_PODS);
  }

  @Test
  void aFixReadsNothingFromTheCache() {
    Cli.Result preview = proxy.cli().run("fix", "workload.request-exceeds-node", "--dry-run");

    assertThat(preview.out()).contains("too-big");
    assertThat(requests("resourceVersion=0")).isZero();
  }

  private void assertSameFindings() {
    assertThat(findings(proxy.cli()).json()).isEqualTo(findingsOfAllPods.json());
  }

  private long requests(String part) {
    return proxy.paths.stream().filter(path -> path.contains(part)).count();
  }

  /** Without their evidence, which holds ages. */
  private static Tree findings(Cli cli) {
    Tree report = Documents.read(cli.run("diagnose", "-o", "json").out(), Tree.class);
    return Tree.list(
        report.at("findings").items(), finding -> finding.without("evidence").without("changes"));
  }
}
