table: operator
vendor: rebellions
title: NPU Operator
policy: RBLNClusterPolicy
pool: RBLNDriver
chart: rbln-npu-operator
repository: https://rbln-sw.github.io/rbln-npu-operator
gate: rebellions.ai/npu.deploy.
upgrade:
  stateLabel: rebellions.ai/npu-driver-upgrade-state
settings:
  sections:
    plugin: devicePlugin
    dra-driver: draKubeletPlugin
    exporter: metricsExporter
    feature-discovery: npuFeatureDiscovery
    toolkit: containerToolkit
  pod: [tolerations, priorityClassName, affinity, imagePullSecrets]
  container: [resources, imagePullPolicy]
---
table: reach
vendor: rebellions
fields:
  - kinds: [rblnclusterpolicy]
    under: [spec.driver.upgradePolicy.autoUpgrade]
    value: "true"
    response: driver-install
  - kinds: [rblnclusterpolicy]
    under: [spec.driver.enabled]
    value: "true"
    response: operands-restart
  - kinds: [rblnclusterpolicy]
    under: [spec.driver.enabled, spec.driver.useNvidiaDriverCRD, spec.sandboxWorkloads]
    response: driver-removal
  - kinds: [rblnclusterpolicy]
    under: [spec.driver.upgradePolicy, spec.daemonsets.updateStrategy, spec.daemonsets.rollingUpdate]
    response: none
  - kinds: [rblnclusterpolicy]
    under: [spec.driver, spec.daemonsets, spec.gds, spec.gdrcopy, spec.hostPaths.rootFS]
    response: driver-install
  - kinds: [rblnclusterpolicy]
    under: [spec.toolkit, spec.containerToolkit, spec.cdi, spec.hostPaths, spec.validator.image,
      spec.validator.repository, spec.validator.version]
    response: toolkit-restart
  - kinds: [rblnclusterpolicy]
    under: [spec]
    response: operands-restart
  - kinds: [rblndriver]
    under: [spec.nodeSelector]
    response: driver-removal
  - kinds: [rblndriver]
    under: [spec]
    response: driver-install
