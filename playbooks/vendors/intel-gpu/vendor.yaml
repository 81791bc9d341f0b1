vendor: intel-gpu
name: Intel
device: GPU
resource: gpu.intel.com/i915
notCounted: 'monitoring|millicores|memory|tiles'
draDriver: gpu.intel.com
pciId: "8086"
# The data centre cards: Flex and Max.
pciDevices: '^(56c[0-2]|0b[d6].) 03'
modules: [i915, xe]
guide: https://github.com/intel/intel-device-plugins-for-kubernetes
nodeLabels: intel.feature.node.kubernetes.io/gpu=true
test:
  image: docker.io/library/busybox:1.37
  command: ls /dev/dri
  expect: renderD\d+
components: {role: plugin, container: intel-gpu-plugin}
