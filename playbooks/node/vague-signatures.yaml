# These are tried after the vendors' own, which say more.
signature: plugin-marks-unhealthy
in: device-withdrawn
matches: '(?i)marked unhealthy|marking (all )?devices? as unhealthy|device will go unhealthy'
means: The device plugin marked a device unhealthy, and will not advertise it again until it restarts.
candidates: [device.marked-unhealthy, device.faulty, device.fallen-off-bus]
---
signature: kubelet-cannot-dial-plugin
in: component-log
matches: 'failed to dial device plugin'
means: The plugin asked to register, and the kubelet could not connect back to the plugin's own socket. Old plugins register before they listen.
candidates: plugin.registration-failed
---
signature: plugin-cannot-register
in: component-log
matches: '(?i)Could not register device plugin|Could not contact Kubelet|error registering with device plugin manager|(failed|unable|cannot) (to )?(register|connect).*kubelet|regist\w+ .*kubelet.*(deadline exceeded|refused|no such file)|kubelet\.sock.*(no such file|refused)|FS watcher.*no such file'
means: No kubelet answers on the socket in the folder that the plugin mounts.
candidates: plugin.registration-failed
---
signature: plugin-config-invalid
in: component-log
matches: 'number of replicas must be >= 2|specified config \S+ does not exist|unable to (parse|load) config'
unless: only supported on NVML-based systems
means: The plugin's configuration is invalid, or the node's label refers to one that does not exist.
candidates: plugin.config-invalid
---
signature: plugin-has-no-device-to-serve
in: cpu-node
needsContext: true
matches: '(?i)nvml[^"\n]*(not.found|error|fail)|(initialize|load) (NVML|HLML)|amdgpu driver (unavailable|is not loaded)|Incompatible (platform|strategy)|invalid device discovery strategy|nvidia-container|no runtime for|runtime ?handler|no (\w+ )?(devices?|gpus?) (were )?found'
means: The plugin cannot find the driver or the vendor's runtime. That also happens on any node without an accelerator.
candidates: [plugin.on-cpu-node, runtime.not-configured, driver.not-installed]
---
signature: device-list-too-large
in: kubelet-log
matches: 'received message larger than max \(\d+ vs\. 4194304\)'
means: A device plugin's list exceeds the kubelet's 4 MiB limit, so Capacity stays 0. A sharing plugin does this when its unit is too small.
candidates: plugin.config-invalid
---
signature: allocated-device-unhealthy
in: kubelet-log
matches: previously allocated devices are no longer healthy
means: The plugin no longer advertises a device that the pod had before, or the device ids have changed.
candidates: [device.marked-unhealthy, device.faulty, device.fallen-off-bus]
---
signature: plugin-registered
in: good-signs
matches: '(?i)registered (device plugin|with the kubelet)'
means: The device plugin found devices and registered with the kubelet. If they are still missing from Capacity, check the resource's name and the kubelet's log.
