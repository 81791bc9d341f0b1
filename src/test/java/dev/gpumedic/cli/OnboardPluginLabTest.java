package dev.gpumedic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gpumedic.lab.Lab;
import dev.gpumedic.lab.OnLab;
import dev.gpumedic.support.document.Tree;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** An AKS node as it comes, with a driver and no plugin; and then its monitoring. */
@OnLab(Lab.Shape.GPU_NODE)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OnboardPluginLabTest {
  private static final String[] MONITORING = {
    "--yes", "--monitoring", "--exporter-image", Lab.IMAGE, "--wait", "2m"
  };

  @Test
  @Order(1)
  void itInstallsAPluginThatToleratesThePoolsTaint(Lab lab) {
    StandIns.removeWorkloadAndPlugin(lab);
    lab.kubectl(
        "label",
        "node",
        Lab.NODE,
        "nvidia.com/gpu.present-",
        "feature.node.kubernetes.io/pci-10de.present-",
        "kubernetes.azure.com/agentpool=gpu",
        "accelerator=nvidia");
    lab.kubectl("taint", "node", Lab.NODE, "sku=gpu:NoSchedule");

    OnboardRun run =
        OnboardRun.beside(
                () -> StandIns.advertise(lab, "name=nvidia-device-plugin-ds", "nvidia.com/gpu", 1),
                lab,
                "--yes",
                "--plugin-image",
                Lab.IMAGE)
            .exits(0);

    assertThat(run.changes()).containsExactly("runtime", "labels", "plugin");
    assertThat(run.models()).containsExactly("NVIDIA H100 80GB HBM3");
    assertThat(
            lab.get("-n", "kube-system", "daemonset", StandIns.PLUGIN)
                .at("spec", "template", "spec")
                .json())
        .contains("\"sku\"", Lab.IMAGE);
    Tree workload = run.result().json().at("workload", "spec");
    assertThat(workload.at("nodeSelector", "accelerator").text()).isEqualTo("nvidia");
    assertThat(workload.at("tolerations").json()).contains("\"sku\"");
  }

  @Test
  @Order(2)
  void monitoringGoesFromNoExporterToALiveTarget(Lab lab) {
    OnboardRun noPrometheus = OnboardRun.beside(() -> serveMetrics(lab), lab, MONITORING).exits(1);
    assertThat(noPrometheus.changes()).containsExactly("monitoring");
    assertThat(noPrometheus.stage("monitoring").at("commands").json())
        .contains("kube-prometheus-stack");

    startPrometheus(lab);
    OnboardRun run = OnboardRun.beside(() -> scrape(lab), lab, MONITORING).exits(0);

    assertThat(run.state("monitoring")).isEqualTo("changed");
    assertThat(
            lab.get("-n", "monitoring", "servicemonitor", "dcgm-exporter")
                .at("metadata", "labels", "release")
                .text())
        .isEqualTo("stack");
    assertThat(run.result().json().at("notes").json()).contains("12239", "15117");
  }

  /** Busybox answers in dcgm-exporter's place. */
  private static void serveMetrics(Lab lab) {
    lab.plant("/srv/exporter/health", "OK\n");
    lab.plant(
        "/srv/exporter/metrics",
        Stream.of(
                "DEV_GPU_TEMP",
                "DEV_POWER_USAGE",
                "DEV_SM_CLOCK",
                "DEV_MEM_CLOCK",
                "DEV_GPU_UTIL",
                "DEV_FB_USED",
                "DEV_FB_FREE",
                "PROF_PIPE_TENSOR_ACTIVE")
            .map(field -> "DCGM_FI_" + field + "{gpu=\"0\"} 1\n")
            .collect(Collectors.joining()));
    Lab.await(
        "the exporter", () -> lab.kubectl("get", "daemonsets", "-A").contains("dcgm-exporter"));
    lab.kubectl(
        "-n",
        "monitoring",
        "patch",
        "daemonset",
        "dcgm-exporter",
        "-p",
        """
        spec:
          template:
            spec:
              volumes: [{name: pages, hostPath: {path: /srv/exporter}}]
              containers:
                - name: exporter
                  command: [httpd, -f, -p, "9400", -h, /pages]
                  volumeMounts: [{name: pages, mountPath: /pages}]
                  readinessProbe: {periodSeconds: 1}
        """);
    lab.kubectl("-n", "monitoring", "delete", "pods", "--all", "--now");
  }

  private static void startPrometheus(Lab lab) {
    Map.of(
            "Prometheus",
            "prometheuses",
            "ServiceMonitor",
            "servicemonitors",
            "PodMonitor",
            "podmonitors")
        .forEach(
            (kind, plural) ->
                StandIns.define(lab, kind, plural, "monitoring.coreos.com/v1", "Namespaced"));
    listTargets(lab, "");
    StandIns.run(
        lab,
        "Deployment",
        "default",
        "prometheus",
        "command: [httpd, -f, -p, '9090', -h, /host/srv/prometheus], volumeMounts: [{name: host, mountPath: /host}]",
        "volumes: [{name: host, hostPath: {path: /}}]\n      tolerations: [{operator: Exists}]");
    lab.apply(
        """
        apiVersion: monitoring.coreos.com/v1
        kind: Prometheus
        metadata: {name: main, namespace: default}
        spec: {serviceMonitorSelector: {matchLabels: {release: stack}}, serviceMonitorNamespaceSelector: {}}
        ---
        apiVersion: v1
        kind: Service
        metadata: {name: prometheus-operated, namespace: default, labels: {operated-prometheus: "true"}}
        spec: {clusterIP: None, selector: {app: prometheus}, ports: [{name: web, port: 9090}]}
        """);
    lab.kubectl("rollout", "status", "deployment/prometheus");
  }

  private static void scrape(Lab lab) {
    Lab.await(
        "the monitor", () -> lab.kubectl("get", "servicemonitors", "-A").contains("dcgm-exporter"));
    String pod =
        lab.kubectl("-n", "monitoring", "get", "pods", "-o", "jsonpath={.items[0].metadata.name}")
            .strip();
    listTargets(
        lab,
        """
        {"health": "up", "scrapeUrl": "http://exporter:9400/metrics",
         "discoveredLabels": {"__meta_kubernetes_namespace": "monitoring", "__meta_kubernetes_pod_name": "%s"}}
        """
            .formatted(pod));
  }

  private static void listTargets(Lab lab, String targets) {
    lab.plant(
        "/srv/prometheus/api/v1/targets",
        "{\"status\": \"success\", \"data\": {\"activeTargets\": [" + targets + "]}}");
  }
}
