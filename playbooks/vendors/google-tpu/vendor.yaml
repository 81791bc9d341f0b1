vendor: google-tpu
name: Google
device: TPU
resource: google.com/tpu
nodeLabels: cloud.google.com/gke-tpu-accelerator
components: {role: plugin, container: tpu-device-plugin}
