vendor: aws-neuron
name: AWS Neuron
device: accelerator
resource: aws.amazon.com/neuron
notCounted: 'neuroncore|neurondevice'
pciId: 1d0f
pciDevices: '^7(06[4-7]|[1-3]64) '
modules: [neuron, neuron-driver]
instanceTypes: '^(inf|trn)\d\w*\.'
guide: https://github.com/aws-neuron/neuron-helm-charts
test:
  image: docker.io/library/busybox:1.37
  command: ls /dev
  expect: neuron\d+
components: {role: plugin, container: neuron-device-plugin}
