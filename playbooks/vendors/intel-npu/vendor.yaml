vendor: intel-npu
name: Intel
device: NPU
resource: npu.intel.com/accel
guide: https://github.com/intel/intel-device-plugins-for-kubernetes
test:
  image: docker.io/library/busybox:1.37
  command: ls /dev/accel
  expect: accel\d+
components: {role: plugin, container: intel-npu-plugin}
