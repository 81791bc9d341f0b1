signature: toolkit-misses-installed-driver
in: runtime-message
matches: 'load library failed: libnvidia-ml'
means: If the host's driver works, the toolkit's root points elsewhere.
candidates: [driver.not-installed, toolkit.driver-root]
---
signature: device-filter-refused
in: runtime-message
matches: failed to add device rules|unable to generate new device filter program
means: The kernel rejected the eBPF program that the toolkit uses to allow the devices under cgroup v2.
candidates: toolkit.device-filter
---
signature: cdi-generation-failed
in: runtime-message
matches: unresolvable CDI devices runtime\.nvidia\.com|failed to create the automatic CDI modifier
means: The toolkit could not describe the devices at the container's start, most often because the driver does not respond.
candidates: [driver.version-mismatch, driver.not-installed, toolkit.cdi-spec]
---
signature: cdi-device-unknown
in: runtime-message
matches: unresolvable CDI devices|CDI device injection failed
means: The container requests a CDI device that is not in any specification on the node.
candidates: toolkit.cdi-spec
---
signature: mounted-list-read-as-device
in: runtime-message
matches: '/var/run/nvidia-container-devices: unknown device'
means: The plugin passes devices as volume mounts, and the toolkit is not set to accept that.
candidates: toolkit.device-list-mismatch
---
signature: cdi-spec-names-missing-file
in: runtime-message
matches: '(failed to fulfil mount request: open|error mounting \\*"|failed to stat CDI host device \\*") ?/\S*(nvidia|libcuda)[^:]*(: \w+ [^:]*)?: no such file'
unless: 'kubelet/pods'
means: The CDI specification lists a driver file that the host no longer has, as after a driver upgrade.
candidates: [toolkit.cdi-spec, driver.version-mismatch]
---
signature: hook-cannot-mount
in: runtime-message
matches: 'nvidia-container-cli[\w.]*: (mount|ldcache|container) error'
unless: 'failed to add device rules'
means: The toolkit could not mount one of the driver's files into the container, or update its library cache.
candidates: toolkit.hook-failed
---
signature: cdi-hook-fails
in: runtime-message
matches: 'error running (createContainer )?hook.*(No help topic for|flag provided but not defined|failed to create (sym)?link|ldconfig|update-ldcache|nvidia-(cdi-hook|ctk)|GLIBC_[\d.]+. not found)'
means: A toolkit hook failed. An older toolkit does not have all the hooks that a newer plugin or CDI specification uses.
candidates: toolkit.hook-failed
---
signature: hook-fails-in-another-way
in: runtime-message
matches: 'error running (prestart )?hook.*nvidia-container-cli[\w.]*: '
# These name a fault of the driver, the device or the image.
unless: '(initialization|detection|device|requirement|nvml) error|failed to add device rules'
means: The toolkit's hook failed, so the container did not start.
candidates: toolkit.hook-failed
---
signature: handler-program-fails
in: runtime-message
matches: 'nvidia-container-runtime[\w.-]* did not terminate successfully'
means: The runtime ran the toolkit's program to create the container, and that program failed.
candidates: runtime.handler-fails
---
signature: drop-in-may-be-unread
in: runtime-log
matches: Wrote updated config to /etc/(containerd/config\.d|crio/conf\.d)/
means: This toolkit wrote its drop-in to a folder that the runtime reads only if it is told to.
candidates: [runtime.config-not-loaded, runtime.not-restarted]
---
signature: container-may-not-open-devices
in: [container-without-driver, inside-container]
matches: 'Failed to initialize NVML: Unknown Error'
means: The container has the driver's library, and its cgroup does not let it open the devices.
candidates: [toolkit.device-access-lost, toolkit.no-cgroups]
---
signature: exporter-finds-no-library
in: container-without-driver
matches: 'ERROR_LIBRARY_NOT_FOUND|NVML doesn.t exist on this system|Error: Failed to initialize NVML\r?$|libnvidia-ml\.so[.\d]*: cannot open'
# That is the toolkit, which misses the library on the host.
unless: 'load library failed'
means: The container was not given the driver's management library.
candidates: [runtime.not-default, runtime.not-configured, runtime.not-restarted, toolkit.not-installed, driver.version-mismatch, device.fallen-off-bus]
---
signature: program-finds-no-driver
in: container-without-driver
matches: >-
  Found no NVIDIA driver|libcuda\.so[.\d]*: cannot open|NVIDIA Driver was not detected|Could not find cuda drivers|nvidia-smi\\*"?: (command not found|not found|executable file not found)|NVML Shared Library Not Found
means: The container was started without the NVIDIA driver, whatever GPUs its pod was given.
candidates: [runtime.not-default, toolkit.device-list-mismatch, runtime.not-configured, runtime.not-restarted, toolkit.not-installed]
---
signature: program-finds-no-cuda-device
in: container-without-cuda
matches: No CUDA GPUs are available|no CUDA-capable device is detected|CUDA_ERROR_NO_DEVICE|Failed to infer device type
means: The program sees no GPU. Most often its container was started without the driver.
candidates: [runtime.not-default, toolkit.device-list-mismatch, toolkit.no-cgroups]
---
signature: program-falls-back-to-cpu
in: cpu-fallback
needsContext: true
matches: >-
  no compatible GPUs were discovered|inference compute.* library=cpu|ggml_cuda_init: failed to initialize CUDA|NVIDIA Driver was not detected|Found no NVIDIA driver|GPU available: False|No CUDA GPUs are available|no CUDA-capable device is detected|(?i:CUDA (is )?(not |un)available.{0,40}\bCPU\b)
means: The program finds no GPU and runs on the CPU. Most often its container was started without the driver.
candidates: [runtime.not-default, toolkit.device-list-mismatch]
---
signature: cuda-finds-no-driver-or-an-old-one
in: container-without-cuda
matches: CUDA driver version is insufficient|cudaErrorInsufficientDriver
means: The CUDA runtime reports this both when the container has no driver library and when the driver is too old.
candidates: [runtime.not-default, workload.driver-too-old]
---
signature: program-has-library-and-no-device-files
in: container-without-device-files
needsContext: true
matches: "couldn't communicate with the NVIDIA driver|No devices (were )?found|NVML: Driver Not Loaded"
means: The container has the driver's libraries and no device files, as when its CDI specification was written before those existed.
candidates: [toolkit.cdi-spec, workload.unexplained]
---
signature: plugin-has-library-and-no-device-files
in: plugin-without-device-files
needsContext: true
matches: 'No devices found\. Waiting indefinitely'
unless: 'could not load NVML|ERROR_LIBRARY_NOT_FOUND|Incompatible (platform|strategy) detected'
means: The plugin has the driver's libraries and no device files, as when no CDI specification could be generated.
candidates: [toolkit.cdi-spec, component.unexplained]
