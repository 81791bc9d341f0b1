table: driver
vendor: amd
kernelLog:
  failedToStart: 'amdgpu.*Fatal error during GPU init'
