package dev.gpumedic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** An AMD node. The GPU, its driver, the plugin and the operator's objects are stand-ins. */
@OnLab(Lab.Shape.NODE)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OnboardAmdLabTest {
  private static final String PLUGIN = "amdgpu-dp";

  @Test
  @Order(1)
  void thePlanHasAmdsPluginAndNoRuntimeHandler(Lab lab) {
    lab.paste(
        """
        cd "$LAB/node"
        slot=hardware/pci/0000:01:00.0; mkdir -p $slot
        echo 0x1002 >$slot/vendor; echo 0x74a1 >$slot/device; echo 0x120000 >$slot/class
        ln -sfn ../../drivers/amdgpu $slot/driver; cp -a /dev/null dev/kfd
        """);

    OnboardRun plan = OnboardRun.of(lab, "--dry-run", "--probe");

    assertThat(plan.detail("runtime")).contains("no runtime handler");
    assertThat(plan.stage("plugin").at("commands").json())
        .contains("rocm/k8s-device-plugin")
        .doesNotContain("nvidia", "runtimeClassName");
  }

  @Test
  @Order(2)
  void theTestPodMustSeeKfdAndARenderNode(Lab lab) {
    StandIns.run(lab, "DaemonSet", "kube-system", PLUGIN, "", "");
    StandIns.advertise(lab, "app=" + PLUGIN, "amd.com/gpu", 1);
    OnboardRun.of(lab, "--yes").exits(1);

    lab.plant(
        "/usr/bin/kfd-runtime",
        """
        #!/bin/sh
        for argument; do
          if [ "$previous" = --bundle ] && grep -q 'test -c /dev/kfd' "$argument/config.json"; then
            sed -i 's|"linux":{|&"devices":[{"path":"/dev/kfd","type":"c","major":1,"minor":3},{"path":"/dev/dri/renderD128","type":"c","major":1,"minor":3}],|' "$argument/config.json"
          fi
          previous=$argument
        done
        exec runc "$@"
        """);
    StandIns.wrapRuntime(lab, "/usr/bin/kfd-runtime");

    assertThat(OnboardRun.of(lab, "--yes").exits(0).models()).containsExactly("renderD128");
  }

  @Test
  @Order(3)
  void underTheOperatorTheExporterIsTurnedOnInTheDeviceConfig(Lab lab) {
    StandIns.define(lab, "DeviceConfig", "deviceconfigs", "amd.com/v1alpha1", "Namespaced");
    lab.apply(
        "{apiVersion: amd.com/v1alpha1, kind: DeviceConfig, metadata: {name: fleet, namespace: kube-system}, spec: {}}");
    lab.kubectl(
        "patch",
        "daemonset",
        "-n",
        "kube-system",
        PLUGIN,
        "-p",
        "metadata: {ownerReferences: [{apiVersion: amd.com/v1alpha1, kind: DeviceConfig, name: fleet, controller: true, uid: %s}]}"
            .formatted(config(lab, "{.metadata.uid}")));

    OnboardRun.of(lab, "--yes", "--monitoring", "--wait", "15s");

    assertThat(config(lab, "{.spec.metricsExporter.enable}")).isEqualTo("true");
  }

  private static String config(Lab lab, String path) {
    return lab.kubectl(
            "get", "deviceconfig", "-n", "kube-system", "fleet", "-o", "jsonpath=" + path)
        .strip();
  }
}
