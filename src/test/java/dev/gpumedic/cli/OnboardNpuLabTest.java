package dev.gpumedic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Two Rebellions NPUs. The devices, their driver, the plugin and rbln-smi are stand-ins. */
@OnLab(Lab.Shape.NODE)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OnboardNpuLabTest {
  @Test
  @Order(1)
  void aNodeWithoutAnAcceleratorSaysSo(Lab lab) {
    String hostBridge = "/hardware/pci/0000:00:00.0/";
    lab.plant(hostBridge + "vendor", "0x8086\n");
    lab.plant(hostBridge + "device", "0x1237\n");
    lab.plant(hostBridge + "class", "0x060000\n");

    assertThat(OnboardRun.of(lab, "--yes").exits(1).detail("hardware"))
        .contains("has no accelerator");
  }

  @Test
  @Order(2)
  void installingTheChartIsLeftToTheUser(Lab lab) {
    lab.paste(
        """
        cd "$LAB/node"
        for npu in 0 1; do
          slot=hardware/pci/0000:0$((npu + 1)):00.0; mkdir -p $slot
          echo 0x1eff >$slot/vendor; echo 0x1250 >$slot/device; echo 0x120000 >$slot/class
          ln -sfn ../../drivers/rebellions $slot/driver; cp -a /dev/null dev/rbln$npu
        done
        """);

    OnboardRun run = OnboardRun.of(lab, "--yes", "--devices", "2").exits(1);

    assertThat(run.detail("hardware")).contains("2 NPUs");
    assertThat(run.stage("plugin").at("commands").json())
        .contains("helm install rbln-npu-operator");
    assertThat(run.changes()).isEmpty();
  }

  @Test
  @Order(3)
  void twoNpusPassOnlyAsTwoDevicesInOneGroup(Lab lab) {
    lab.plant(
        "/usr/bin/npu-runtime",
        """
        #!/bin/sh
        for argument; do
          if [ "$previous" = --bundle ] && grep -q rbln-smi "$argument/config.json"; then
            cp /opt/rbln-smi "$argument/rootfs/bin/"
            sed -i 's|"linux":{|&"devices":[{"path":"/dev/rsd0","type":"c","major":1,"minor":3}],|' "$argument/config.json"
          fi
          previous=$argument
        done
        exec runc "$@"
        """);
    StandIns.wrapRuntime(lab, "/usr/bin/npu-runtime");
    StandIns.run(lab, "DaemonSet", "kube-system", "rbln-device-plugin", "", "");
    StandIns.advertise(lab, "app=rbln-device-plugin", "rebellions.ai/npu", 2);

    plantTool(lab, "b", "1");
    OnboardRun sound = OnboardRun.of(lab, "--yes", "--devices", "2").exits(0);
    assertThat(sound.models()).containsExactly("RBLN-CA25", "RBLN-CA25");
    assertThat(sound.detail("workload")).contains("one group");

    plantTool(lab, "b", "2");
    assertThat(cause(lab)).isEqualTo("npu.group-split");
    plantTool(lab, "a", "1");
    assertThat(cause(lab)).isEqualTo("npu.devices-missing");
    assertThat(lab.diagnosticPods()).isEmpty();
  }

  private static String cause(Lab lab) {
    return OnboardRun.of(lab, "--yes", "--devices", "2")
        .exits(1)
        .stage("workload")
        .at("cause")
        .text();
  }

  /** The first NPU has the UUID "a", and is in group 1. */
  private static void plantTool(Lab lab, String secondUuid, String secondGroup) {
    lab.plant(
        "/opt/rbln-smi",
        """
        #!/bin/sh
        if [ "$1" = -L ]; then
          echo 'NPU 0 : RBLN-CA25 (UUID: NPU-a)'; echo 'NPU 1 : RBLN-CA25 (UUID: NPU-%1$s)'
        else
          echo '{"KMD_version": "3.0.0", "devices": [
            {"npu": 0, "device": "rbln0", "uuid": "a", "status": "normal", "group_id": "1"},
            {"npu": 1, "device": "rbln1", "uuid": "%1$s", "status": "normal", "group_id": "%2$s"}]}'
        fi
        """
            .formatted(secondUuid, secondGroup));
  }
}
