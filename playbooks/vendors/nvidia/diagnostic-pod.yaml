table: diagnostic-pod
vendor: nvidia
# Keeps the runtime from giving gpumedic's own pods a GPU, which fails where the driver is broken.
env:
  - {name: NVIDIA_VISIBLE_DEVICES, value: void}
