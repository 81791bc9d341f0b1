vendor: amd
name: AMD
device: GPU
resource: amd.com/gpu
ordinalVariables: [ROCR_VISIBLE_DEVICES, HIP_VISIBLE_DEVICES, CUDA_VISIBLE_DEVICES]
notCounted: 'xilinx|/v?nic'
draDriver: gpu.amd.com
pciId: "1002"
# Instinct cards. A plain display controller may be a processor's own graphics.
pciDevices: ' (0380|12)'
modules: [amdgpu]
modelLabel: amd.com/gpu.product-name
driverLabel: amd.com/gpu.driver-version
guide: https://github.com/ROCm/k8s-device-plugin
nodeLabels:
  - amd.com/gpu.present=true
  - amd.com/gpu.device-id
  - feature.node.kubernetes.io/amd-gpu=true
  - feature.node.kubernetes.io/amd-vgpu=true
  - kubernetes.azure.com/accelerator=amd
instanceTypes: '^g4ad\.|(?i:_MI\d{3})|\.GPU\.MI\d'
plugin:
  manifest: examples/amd/device-plugin.yaml
  nodeLabel: amd.com/gpu.present
test:
  image: docker.io/library/busybox:1.37
  command: test -c /dev/kfd && ls /dev/dri
  expect: renderD\d+
components:
  - {role: feature-discovery, container: 'amdgpu-labeller|k8s-device-plugin:labeller|rocm/k8s-node-labeller'}
  - {role: plugin, container: 'amdgpu-dp|rocm/k8s-device-plugin'}
  - {role: dra-driver, container: rocm/k8s-gpu-dra-driver}
  - {role: exporter, container: 'rocm/device-metrics-exporter|amdgpu-metrics-exporter'}
  - {role: operator, container: 'rocm/(amd-)?gpu-operator[:@]'}
  - {role: other, container: 'rocm/(device-config-manager|kernel-module-management-worker)'}
