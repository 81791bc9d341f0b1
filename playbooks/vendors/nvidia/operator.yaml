table: operator
vendor: nvidia
title: GPU Operator
policy: ClusterPolicy
pool: NVIDIADriver
alternative: GPUCluster
chart: gpu-operator
repository: https://helm.ngc.nvidia.com/nvidia
gate: nvidia.com/gpu.deploy.
toolkitTakesPaths: true
upgrade:
  stateLabel: nvidia.com/gpu-driver-upgrade-state
  holdLabel: nvidia.com/gpu-driver-upgrade.skip
  drainSkipLabel: nvidia.com/gpu-driver-upgrade-drain.skip
  sparesPodsFrom: "26.7"
settings:
  sections:
    plugin: devicePlugin
    exporter: dcgmExporter
    host-engine: dcgm
    driver: driver
    toolkit: toolkit
    validator: validator
    feature-discovery: gfd
    mig-manager: migManager
  pod: [tolerations, priorityClassName, imagePullSecrets]
  shared: {tolerations: daemonsets, priorityClassName: daemonsets}
  container: [resources, imagePullPolicy, args]
  driver: [startupProbe, livenessProbe, readinessProbe]
  variables: true
  inPool: true
---
table: charts
vendor: nvidia
charts:
  gpu-operator:
    repository: https://helm.ngc.nvidia.com/nvidia
    specOf: clusterpolicy
  nvidia-device-plugin:
    repository: https://nvidia.github.io/k8s-device-plugin
    pod: [tolerations, nodeSelector, affinity, runtimeClassName, priorityClassName, imagePullSecrets,
      resources, securityContext]
    variables:
      MIG_STRATEGY: migStrategy
      FAIL_ON_INIT_ERROR: failOnInitError
      DEVICE_LIST_STRATEGY: deviceListStrategy
      DEVICE_ID_STRATEGY: deviceIDStrategy
  dcgm-exporter:
    repository: https://nvidia.github.io/dcgm-exporter/helm-charts
    pod: [tolerations, nodeSelector, affinity, runtimeClassName, priorityClassName, imagePullSecrets,
      resources, securityContext, args]
    renamed: {args: arguments}
    monitorLabels: [serviceMonitor, additionalLabels]
---
table: change-risks
vendor: nvidia
orderLabels: '.*/(mig\.config|device-plugin\.config)'
---
table: must-gather
vendor: nvidia
operatorApp: gpu-operator
unused: ['nvidia-bug-report_.+\.log', 'nvidia_driver\.missing']
---
table: reach
vendor: nvidia
fields:
  - kinds: [clusterpolicy]
    under: [spec.driver.upgradePolicy.autoUpgrade]
    value: "true"
    response: driver-install
  - kinds: [clusterpolicy]
    under: [spec.driver.enabled]
    value: "true"
    response: operands-restart
  - kinds: [clusterpolicy]
    under: [spec.driver.enabled, spec.driver.useNvidiaDriverCRD, spec.sandboxWorkloads]
    response: driver-removal
  - kinds: [clusterpolicy]
    under: [spec.driver.resources, spec.driver.startupProbe, spec.driver.livenessProbe,
      spec.driver.readinessProbe, spec.driver.imagePullPolicy, spec.driver.imagePullSecrets,
      spec.driver.hostNetwork, spec.daemonsets.tolerations, spec.daemonsets.labels,
      spec.daemonsets.annotations, spec.daemonsets.priorityClassName,
      spec.daemonsets.podSecurityContext]
    response: driver-template
  - kinds: [clusterpolicy]
    under: [spec.driver.upgradePolicy, spec.daemonsets.updateStrategy, spec.daemonsets.rollingUpdate]
    response: none
  - kinds: [clusterpolicy]
    under: [spec.driver, spec.daemonsets, spec.gds, spec.gdrcopy, spec.hostPaths.rootFS]
    response: driver-install
  - kinds: [clusterpolicy]
    under: [spec.migManager.config]
    response: unknown
  - kinds: [clusterpolicy]
    under: [spec.toolkit, spec.containerToolkit, spec.cdi, spec.hostPaths, spec.validator.image,
      spec.validator.repository, spec.validator.version]
    response: toolkit-restart
  - kinds: [clusterpolicy]
    under: [spec]
    response: operands-restart
  - kinds: [nvidiadriver]
    under: [spec.nodeSelector]
    response: driver-removal
  - kinds: [nvidiadriver]
    under: [spec.resources, spec.startupProbe, spec.livenessProbe, spec.readinessProbe,
      spec.imagePullPolicy, spec.imagePullSecrets, spec.hostNetwork, spec.tolerations, spec.labels,
      spec.annotations, spec.priorityClassName, spec.podSecurityContext]
    response: driver-template
  - kinds: [nvidiadriver]
    under: [spec.upgradePolicy.autoUpgrade]
    value: "true"
    response: driver-install
  - kinds: [nvidiadriver]
    under: [spec.upgradePolicy]
    response: none
  - kinds: [nvidiadriver]
    under: [spec]
    response: driver-install
