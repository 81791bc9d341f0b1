# Within a set, the more telling message comes first.
signature: gpu-needs-another-driver
in: [driver-installer, host-output]
matches: 'supported through the NVIDIA \d+\.xx Legacy|requires use of the NVIDIA open kernel|not supported by (open|the NVIDIA \d)|NVRM: .*in this system is not supported by|Driver version \S+ doesn.t support \S+ GPU|does not include the required GPU|only ready for use on Data Center GPUs'
means: This branch or kind of kernel module does not support this GPU.
candidates: driver.gpu-unsupported
---
signature: device-bound-to-another-driver
in: [driver-installer, host-output]
matches: 'is already bound to \w+|NVIDIA probe routine was not called|Nouveau kernel driver is currently in use'
means: Another driver, usually nouveau, claimed the GPU first.
candidates: driver.other-driver-bound
---
signature: module-finds-no-gpu
in: [driver-installer-vague, host-output]
matches: 'NVRM: No NVIDIA GPU found|do not appear to have an NVIDIA GPU'
means: The module found no GPU that it supports on the PCI bus.
candidates: [node.no-hardware, driver.gpu-unsupported]
---
signature: installer-cannot-load-module
in: driver-installer-vague
matches: "Unable to load the kernel module 'nvidia.ko'|could not insert 'nvidia'"
means: The module was built and would not load. The installer blames gcc and nouveau whatever the reason; the kernel's log has the real one.
candidates: [driver.other-driver-bound, driver.module-rejected, driver.gpu-unsupported]
---
signature: module-not-built
in: host-output
matches: 'Module nvidia not found in directory|nvidia: (disagrees about version|version magic)'
means: There is no module for the running kernel.
candidates: [driver.module-missing-for-kernel, driver.not-installed]
---
signature: driver-library-mismatch
in: driver-error
matches: '(?i)driver/library version mismatch|NVRM: API mismatch|ERROR_LIB_RM_VERSION_MISMATCH'
means: The driver's libraries were replaced while the old kernel module stayed loaded.
candidates: driver.version-mismatch
---
signature: fabric-not-ready
in: [driver-error, driver-installer]
matches: "(?i)system not yet initialized|cudaErrorSystemNotReady|CUDA_ERROR_SYSTEM_NOT_READY|fabric manager.* don't match with driver version"
means: CUDA waits for the NVSwitch fabric, which a Fabric Manager of the driver's own version must set up.
candidates: driver.fabric-manager
---
signature: driver-not-loaded
in: driver-error
matches: "(?i)driver not loaded|ERROR_DRIVER_NOT_LOADED|couldn't communicate with the NVIDIA driver"
means: The driver's libraries are there, and its kernel module is not loaded.
candidates:
  - driver.module-missing-for-kernel
  - driver.module-rejected
  - driver.other-driver-bound
  - driver.gpu-unsupported
  - driver.not-loaded
  - node.no-hardware
---
signature: toolkit-finds-no-driver
in: driver-error
matches: 'load library failed: libnvidia-ml\.so|failed to (create the automatic CDI modifier|generate CDI spec).*(ERROR_LIBRARY_NOT_FOUND|libcuda\.so)'
means: The container toolkit finds no driver libraries on the host, or under the root that it is given.
candidates: [driver.not-installed, node.no-hardware]
---
signature: gpu-off-the-bus
in: [driver-error, device-withdrawn]
matches: '(?i)fallen off the bus|GPU[ _]is[ _]lost|Xid(=| \([^)]*\): )79\b'
means: The GPU has fallen off the PCI bus (Xid 79). Only a reboot can bring it back.
candidates: [device.fallen-off-bus, device.faulty]
---
signature: xid-needs-reset
in: device-withdrawn
matches: 'Xid(=| \([^)]*\): )<codes nvidia reset reboot replace>\b|Xid \([^)]*\): <codes nvidia conditional>\b.*\bFatal\b|waiting for RPC response from GPU\d* GSP'
means: The GPU reported an error that needs a reset, a reboot or a replacement.
candidates: [device.faulty, device.fallen-off-bus]
---
signature: xid-of-a-link
in: device-withdrawn
matches: 'Xid=<codes nvidia conditional>\b'
means: An NVLink gave an error. The GPU needs a reset if the kernel's line for this Xid says Fatal.
candidates: [device.faulty, device.marked-unhealthy]
---
signature: xid-needs-no-reset
in: device-withdrawn
matches: 'Xid(=| \([^)]*\): )<codes nvidia none restart-application>\b|Xid \([^)]*\): <codes nvidia conditional>\b.*\bNonfatal\b'
means: This Xid stops at most one application, and the GPU needs no reset. If the device plugin marked the GPU unhealthy because of it, the plugin must be restarted.
candidates: [device.marked-unhealthy, device.faulty]
---
signature: gpu-does-not-answer
in: driver-error
matches: 'Unable to determine the device handle|unable to get device link information|nable to retrieve list of available devices|error getting device handle|GPU requires reset'
means: The driver cannot reach one GPU. The kernel's log says whether it is off the bus or has hung.
candidates: [device.faulty, device.fallen-off-bus]
---
signature: program-meets-memory-error
in: device-memory-error
matches: '(?i)uncorrectable (ECC|NVLink) error|ECC_?(Uncorrectable|NotCorrectable)|NVLINK_?Uncorrectable'
means: The GPU's memory or link gave an error that it could not correct. The Xid in the kernel's log says whether it needs a reset.
candidates: [device.faulty, device.fallen-off-bus]
---
signature: gpu-does-not-start
in: host-output
matches: 'No devices were found|RmInitAdapter failed'
means: The module is loaded and could not start the GPU.
candidates: [driver.gpu-unsupported, device.faulty]
---
signature: mig-layout-invalid
in: component-log
matches: '(?i)more than one MIG device type|same migEnabled value|migEnabled=true was not configured correctly|invalid MIG configuration|has no MIG devices configured'
means: The GPUs' MIG instances are missing, or are not uniform as the strategy "single" requires.
candidates: device.mig-layout
---
signature: mig-not-readable
in: component-log
matches: '(?i)(memory info|MIG).*Insufficient Permissions|NVML_ERROR_NO_PERMISSION.*mig'
means: The container is not allowed to read a GPU that is in MIG mode.
candidates: plugin.mig-access
---
signature: plugin-finds-no-nvml
in: plugin-log
matches: 'could not load NVML|ERROR_LIBRARY_NOT_FOUND|Incompatible (platform|strategy) detected|invalid device discovery strategy|libnvidia-ml\.so\.1: cannot open'
means: The container was not given the driver's library. The hint about Docker's default runtime is printed whatever the reason, and on a node without a GPU this is normal.
candidates:
  - runtime.not-configured
  - runtime.not-default
  - runtime.not-restarted
  - runtime.config-not-loaded
  - toolkit.not-installed
  - driver.not-installed
  - plugin.started-too-early
---
signature: plugin-may-not-open-devices
in: plugin-log
matches: '(Failed to initialize NVML|nvml init failed): (Unknown Error|ERROR_UNKNOWN)'
means: The plugin has the driver's library and cannot open a device. If nvidia-smi fails on the host too, the GPU is at fault.
candidates: [toolkit.no-cgroups, device.faulty, device.fallen-off-bus]
---
signature: device-files-denied
in: plugin-log
matches: '(Failed to initialize NVML|nvml init failed): (Insufficient Permissions|ERROR_NO_PERMISSION)'
means: SELinux, or the mode and group of /dev/nvidia*, keeps the container from the device files.
candidates: plugin.device-denied
---
signature: plugin-finds-no-device
in: plugin-log
matches: 'No devices found\. Waiting indefinitely'
unless: 'could not load NVML|ERROR_LIBRARY_NOT_FOUND|Incompatible (platform|strategy) detected'
means: The plugin has the driver's library, and the driver shows it no GPU.
candidates: [driver.gpu-unsupported, device.mig-layout, device.faulty, plugin.started-too-early]
---
signature: validator-finds-no-driver
in: plugin-log
matches: 'failed to validate the driver'
means: The operator waits for a driver. That is normal while its driver pod builds one.
candidates: [driver.not-installed, driver.module-missing-for-kernel]
---
signature: nvidia-smi-answers
in: good-signs
matches: 'NVIDIA-SMI \d+\.\d+.*Driver Version|^GPU \d+: .*\(UUID: GPU-|^Attached GPUs +: [1-9]|<attached_gpus>[1-9]'
means: nvidia-smi reaches the driver and a GPU from where it ran.
---
signature: module-taints-kernel
in: good-signs
matches: 'nvidia: module verification failed.*tainting kernel'
means: This is harmless. The module is unsigned, and the kernel loaded it anyway.
