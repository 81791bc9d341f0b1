table: driver
vendor: amd
# It lists partitions as GPUs, and many hosts lack it, so it is no inventory.
faultsFrom: amd-smi
kernelLog:
  loading: amdgpu kernel modesetting enabled
  beforeLoading: [hardware error, Fatal error during GPU init, GPU reset, device lost from bus]
  failedToStart: 'amdgpu.*Fatal error during GPU init'
counts:
  forMachines: '/gpu_[pv]f$'
