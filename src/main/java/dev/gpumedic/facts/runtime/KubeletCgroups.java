package dev.gpumedic.facts.runtime;

import dev.gpumedic.evidence.Unknown;
import dev.gpumedic.facts.model.HostFacts;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Malformed;
import java.util.Optional;

/** Which cgroup driver a node's kubelet uses. */
record KubeletCgroups(ContainerRuntime runtime) {
  private record Settings(String cgroupDriver) {}

  boolean systemd() {
    return (asksRuntime() ? Optional.<String>empty() : stated())
        .map("systemd"::equals)
        // k3s gives runc what it gives its kubelet, and elsewhere ordinary pods would fail too.
        .orElseGet(
            () ->
                (asksRuntime() ? runtime.inForce().byDefault() : runtime.inForce().named("runc"))
                    .map(RuntimeHandler::systemdCgroup)
                    .orElseThrow(
                        () ->
                            Unknown.because(
                                "the kubelet's cgroup driver on " + runtime.node().ref(),
                                "the host evidence does not show it")));
  }

  /** Since 1.31 the kubelet takes the driver from containerd 2's default handler. */
  private boolean asksRuntime() {
    return runtime.name().equals("containerd")
        && runtime.release().filter(release -> release.atLeast(2, 0)).isPresent()
        && MinorVersion.in(runtime.node().object().status().nodeInfo().kubeletVersion())
            .filter(release -> release.atLeast(1, 31))
            .isPresent();
  }

  private Optional<String> stated() {
    Optional<HostFacts.Daemon> kubelet =
        runtime.host().processes().stream()
            .filter(each -> each.program().equals("kubelet"))
            .findFirst();
    String path =
        kubelet.flatMap(each -> each.flag("--config")).orElse("/var/lib/kubelet/config.yaml");
    return kubelet
        .flatMap(each -> each.flag("--cgroup-driver"))
        .or(
            () ->
                Optional.ofNullable(runtime.node().host().files().get(path))
                    .flatMap(KubeletCgroups::driverIn));
  }

  private static Optional<String> driverIn(String config) {
    try {
      return Optional.of(Documents.read(config, Settings.class).cgroupDriver())
          .filter(driver -> !driver.isEmpty());
    } catch (Malformed malformed) {
      return Optional.empty();
    }
  }
}
