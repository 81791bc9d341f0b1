vendor: habana
name: Intel Gaudi
device: accelerator
resource: habana.ai/gaudi
pciId: 1da3
modules: [habanalabs]
instanceTypes: '^dl1\.'
guide: https://github.com/HabanaAI/habanalabs-k8s-device-plugin
test:
  image: docker.io/library/busybox:1.37
  command: ls /dev/accel
  expect: accel\d+
components: {role: plugin, container: 'habanalabs-device-plugin|habana.*/docker-k8s-device-plugin'}
