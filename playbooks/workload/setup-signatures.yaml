signature: registry-limits-pulls
in: image-pull
matches: '(?i)(pull|ErrImage|rpc error).*(toomanyrequests|429 Too Many Requests|pull rate limit)|^toomanyrequests: '
means: The registry limits how often this address or account may pull.
candidates: [workload.image-pull]
---
signature: image-does-not-fit-disk
in: image-pull
matches: '(?i)(failed to (pull|extract layer|register layer)|ErrImagePull|writing blob).*no space left on device'
means: The node's disk has no room to unpack the image.
candidates: [workload.image-pull]
---
signature: image-lacks-platform
in: image-pull
matches: 'no match for platform in manifest|no matching manifest for \w+/\w+|no image found in (manifest list|image index) for architecture'
means: The image has no build for this node's processor architecture.
candidates: [workload.image-pull]
---
signature: registry-refuses-pull
in: image-pull
matches: >-
  (?i)pull access denied|failed to authorize|requested access to the resource is denied|no basic auth credentials|unauthorized: (authentication required|access to the requested resource|incorrect username)|(pull|resolve reference|reading manifest|initializing source).*(401 Unauthorized|403 Forbidden|denied: |invalid username/password)
means: The registry needs credentials that the pod does not have, or the repository does not exist.
candidates: [workload.image-pull]
---
signature: registry-lacks-image
in: image-pull
matches: '(?i)(pull and unpack|resolve) (image|reference).*: not found|manifest unknown|manifest for \S+ not found|reading manifest .*(name unknown|not found)'
means: The registry has no image of this name and tag.
candidates: [workload.image-pull]
---
signature: registry-unreachable
in: image-pull
matches: >-
  (?i)(pull (and unpack )?image|resolve reference|pinging container registry|Error response from daemon: Get).*(no such host|timeout|connection re(fused|set)|network is unreachable|x509: |HTTP response to HTTPS|context (deadline exceeded|canceled)|server misbehaving|unexpected EOF|50[234] )
means: The node cannot reach the registry, does not trust its certificate, or gives up before the image has arrived.
candidates: [workload.image-pull]
---
signature: image-name-unusable
in: image-pull
matches: 'invalid reference format|is not present with pull policy of Never|short name mode is enforcing|short-name \S+ did not resolve'
means: The node cannot tell from the image's name and pull policy where to get it.
candidates: [workload.image-pull]
---
signature: evicted-for-disk
in: eviction
matches: >-
  low on resource: (ephemeral-storage|inodes|nodefs|imagefs)|ephemeral local storage usage exceeds|exceeded its local ephemeral storage limit|Usage of EmptyDir volume .* exceeds the limit|node (had|has) conditions?:? \[[\w ]*DiskPressure
means: The kubelet evicted or rejected the pod, because the node's disk or the pod's own share of it was full.
candidates: [workload.evicted-for-disk]
---
signature: evicted-for-memory
in: eviction
matches: 'low on resource: memory'
means: The node ran short of host memory, and the kubelet evicted a pod that used more than it requested.
candidates: [workload.host-memory]
---
signature: container-out-of-host-memory
in: container-end
matches: '(?i)reason"?: +"?OOMKilled|\(OOMKilled\)'
means: The container exceeded its memory limit. This is host memory, not GPU memory. For dcgm-exporter, see exporter.out-of-memory.
candidates: [workload.host-memory]
---
signature: shared-memory-full
in: workload-failure
matches: >-
  (?i)unable to allocate shared memory|insufficient shared memory \(shm\)|workers are out of shared memory|unable to write to file </torch_|Error while creating shared memory segment|failed to extend /dev/shm/|posix_fallocate.*shm|(/dev/shm|/psm_|shm_open).*No space left|No space left on device.*/dev/shm|Failed to increase the shared memory pool size|Unable to initialize shared memory key|exceeds /dev/shm size|(Insufficient|not enough) (free )?space in /dev/shm|insufficient.{0,30} shared memory (size|space)
means: The program ran out of shared memory. A container's /dev/shm is 64 MiB unless a volume is mounted there.
candidates: [workload.shared-memory]
---
signature: program-loads-stub-library
in: workload-failure
matches: 'CUDA driver is a stub library|CUDA_ERROR_STUB_LIBRARY|cudaErrorStubLibrary|the libnvidia-ml.so .*stub library|You should always run with libnvidia-ml.so that is installed with your'
means: The program loaded the stub that CUDA ships for linking, and not the driver's library.
candidates: [workload.library-path]
---
signature: linker-misses-driver-library
in: workload-failure
matches: '(cannot find|unable to find library) -l:?(lib)?(cuda|nvidia-ml)(\.so[.\d]*)?([\s:]|$)|libcuda\.so cannot found'
means: The program compiles kernels as it starts, and the linker does not find the driver's library. It reads LIBRARY_PATH, not LD_LIBRARY_PATH.
candidates: [workload.library-path]
---
signature: program-loads-other-driver-library
in: workload-failure
matches: 'unsupported display driver / cuda driver combination|CUDA_ERROR_SYSTEM_DRIVER_MISMATCH|cudaErrorSystemDriverMismatch'
means: The libcuda that the program loaded does not belong to the node's driver. Most often it is the image's own compatibility library.
candidates: [workload.library-path, driver.version-mismatch]
---
signature: program-uses-missing-ordinal
in: workload-failure
matches: >-
  (?i)invalid device ordinal|CUDA_ERROR_INVALID_DEVICE\b|(cuda|hip)ErrorInvalidDevice\b|AssertionError: Invalid device id|device >= 0 && device < num_gpus|(Error|Exception): .*number of required \w+ exceeds the total number of available|larger than the number of available|local rank \d+ is out of bounds|But your machine only has: \[\d|on CUDA device [1-9]\d* but torch.cuda.device_count\(\) is [1-9]|No slot '\d+' specified on host|listed an invalid Device id|specifies invalid or unsupported gpu id [1-9]|invalid value for main_gpu: [1-9]|Number of devices \d+ must (be >=|equal) the product|requires \d+ (logical )?devices, but only [1-9]|sharded.* is true but only found 1 CUDA device|Device index must be .* less than
# With none at all, the container was not given its devices.
unless: 'number of available \w+ \(0\)'
means: The program starts more ranks than its container has devices, or uses a device number that does not exist.
candidates: [workload.too-few-devices]
---
signature: host-memory-refused
in: workload-failure
matches: >-
  DefaultCPUAllocator: (can't allocate|not enough) memory|killed due to (the node running low on memory|memory pressure)|More than \d+% of the memory on node \S+ is used|container init was OOM-killed
means: The host's memory ran out, or the container's share of it. The device's memory has nothing to do with it.
candidates: [workload.host-memory]
---
signature: two-ranks-on-one-device
in: ranks-share-device
matches: 'Duplicate GPU detected ?: rank \d+ and rank \d+'
means: Two ranks use one GPU, which NCCL does not allow. Either there are more ranks than GPUs, or the program does not choose a GPU by its local rank.
candidates: [workload.too-few-devices]
# The sets below are searched only where the pod's spec makes their cause possible.
---
signature: program-needs-unrequested-device
in: unrequested-device
needsContext: true
matches: 'No (CUDA|HIP) GPUs are available|no (CUDA|ROCm)-capable device|CUDA_ERROR_NO_DEVICE|Found no NVIDIA driver|libcuda\.so[.\d]*: cannot open|Failed to infer device type'
means: The program needs a device, and its pod requests none. Many nodes give a container nothing for NVIDIA_VISIBLE_DEVICES alone.
candidates: workload.too-few-devices
---
signature: program-sees-no-device
in: hidden-device
needsContext: true
matches: >-
  (?i)No (CUDA|HIP) GPUs are available|no (CUDA|ROCm)-capable device|CUDA_ERROR_NO_DEVICE|(cuda|hip)ErrorNoDevice|Found no NVIDIA driver|NVIDIA Driver was not detected|libcuda\.so[.\d]*: cannot open|driver version is insufficient|Failed to infer device type|No platform detected|Falling back to cpu|no (compatible|supported|usable|visible|available) GPUs? |no GPUs? (was |were |is |are )?(found|detected|available)|No supported gpu backend|cuda\.is_available\(\)( is| returned|:| =+) False|(CUDA|GPU) (is )?(not |un)available|(CUDA|GPU) available: False|Unable to initialize backend '(cuda|rocm|gpu)'|failed to initialize (CUDA|ROCm)|Num GPUs Available: +0|inference compute.* library=cpu|No CUDA runtime is found|invalid device ordinal|Invalid device id|is set to empty string|invalid literal for int\(\) with base 10: ''|No devices were found
means: The program finds no device.
candidates: [workload.devices-hidden]
---
signature: program-sees-too-few-devices
in: hidden-ordinal
needsContext: true
matches: >-
  (?i)invalid device ordinal|ErrorInvalidDevice\b|Invalid device id|Duplicate GPU detected|number of available|is out of bounds for|your machine only has|device_count\(\) is \d|device < num_gpus
means: The program finds fewer devices than its container has.
candidates: [workload.devices-hidden]
---
signature: program-loads-unfit-library
in: unfit-library
needsContext: true
matches: >-
  (?i)stub.?library|unsupported display driver|SYSTEM_?DRIVER_?MISMATCH|forward compatibility was attempted|COMPAT_?NOT_?SUPPORTED|(Error|cuInit|cuda driver library init failure|UNKNOWN ERROR)[: (]+(34|803|804)\b
means: The program loaded a stub or a compatibility library in place of the driver's.
candidates: [workload.library-path]
---
signature: program-misses-driver-library
in: hidden-library
needsContext: true
matches: >-
  (?i)lib(cuda|nvidia-ml|nvcuvid|nvidia-encode)\.so[.\d]*(: cannot open| cannot found| not found)|(Cannot|Could not|failed to|Unable to) (load|find|open) (dynamic library ')?lib(cuda|nvidia-ml)\b|Found no NVIDIA driver|NVIDIA Driver was not detected|NVML Shared Library Not Found|NVMLError_LibraryNotFound|couldn't find libnvidia-ml|Failed to infer device type|no compatible GPUs were discovered
means: The loader does not find the driver's library.
candidates: [workload.library-path]
---
signature: shm-volume-exceeds-limit
in: shm-eviction
needsContext: true
matches: 'Usage of EmptyDir volume .* exceeds the limit'
means: The kubelet evicted the pod because its /dev/shm exceeded the volume's size limit.
candidates: [workload.shared-memory]
---
signature: process-meets-bus-error
in: bus-error
needsContext: true
matches: 'Bus error|Signal 7 \(SIGBUS\)|exitcode: -7\b|signal:? (7 \()?SIGBUS'
means: A process touched shared memory that /dev/shm had no room for.
candidates: [workload.shared-memory]
---
signature: download-fills-disk
in: full-disk
needsContext: true
matches: '(?i)(Errno 28\]|os error 28|write \S+:).*No space left on device|No space left on device \(os error 28\)'
means: The program filled the node's disk.
candidates: [workload.evicted-for-disk]
---
signature: child-process-killed
in: killed-process
needsContext: true
matches: 'is killed by signal: Killed|failed \(exitcode: -9\)|terminated with signal SIGKILL|line \d+: +\d+ Killed |^Killed\r?$|exits with return code = -9|Shard process was signaled to shutdown with signal 9|exited on signal 9 \(Killed\)'
means: Something sent one of its processes SIGKILL. Most often that is the kernel, when memory runs out.
candidates: [workload.host-memory, workload.unexplained]
