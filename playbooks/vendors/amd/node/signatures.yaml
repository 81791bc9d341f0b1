signature: amd-partitions-differ
in: own-failure
matches: Partitions of different styles across GPUs
means: The node's GPUs are partitioned in different ways, which the plugin's naming strategy "single" does not support.
candidates: plugin.partitions-differ
---
signature: amd-naming-strategy-invalid
in: own-failure
matches: invalid resource naming strategy
means: The plugin's resource_naming_strategy is neither single nor mixed.
candidates: component.config-invalid
---
signature: amd-driver-awaited
in: plugin-log
matches: 'amdgpu driver unavailable\. exiting|amdgpu driver is not loaded'
means: The pod needs the amdgpu module, which is not loaded on its node.
candidates: [driver.not-loaded, driver.not-installed, driver.module-missing-for-kernel]
---
signature: amd-plugin-found-no-driver
in: plugin-log
matches: 'amdgpu driver unavailable: '
means: The amdgpu module was not loaded when the plugin started, and the plugin does not look again.
candidates: [plugin.started-too-early, driver.not-loaded, driver.not-installed]
