vendor: rebellions
name: Rebellions
device: NPU
resource: rebellions.ai/npu
draDriver: npu.rebellions.ai
pciId: 1eff
modules: [rebellions]
modelLabel: rebellions.ai/npu.product
countLabel: rebellions.ai/npu.count
driverLabel: rebellions.ai/driver-version.full
guide: https://docs.rbln.ai/latest/
nodeLabels:
  - rebellions.ai/npu.present=true
  - feature.node.kubernetes.io/pci-1eff.present=true
  - feature.node.kubernetes.io/pci-1200_1eff.present=true
optOutLabels:
  - rebellions.ai/npu.workload.config=vm-passthrough
  - rebellions.ai/npu.deploy.device-plugin=false
plugin:
  repository: https://rbln-sw.github.io/rbln-npu-operator
  chart: rbln-npu-operator
  namespace: rbln-system
test:
  image: docker.io/library/ubuntu:24.04
  command: test -c /dev/rsd0 && rbln-smi -L
  expect: '(?m)^NPU \d+ *: '
components:
  - {role: validator, container: 'rbln-[\w-]*validator'}
  - {role: other, container: 'rbln-(daemon|smd|vfio-manager|sandbox-device-plugin)'}
  - {role: plugin, container: 'rbln-device-plugin|rebellions/k8s-device-plugin'}
  - {role: feature-discovery, container: rbln-npu-feature-discovery}
  - {role: exporter, container: rbln-metrics-exporter}
  - {role: driver, container: rbln-driver}
  - {role: toolkit, container: rbln-container-toolkit}
  - {role: dra-driver, container: 'rbln-dra-|dra-driver-npu'}
  - {role: operator, container: 'rbln-npu-operator[:@]'}
