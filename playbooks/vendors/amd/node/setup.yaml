id: amd-setup
title: AMD's operator or driver has not set a node up
for: node
steps:
  - ask: Is it free of the partitioning taint?
    layer: scheduler
    if: "!node.plugin.scheduled"
    byHand: kubectl get node {{ node.name }} -o 'jsonpath={.spec.taints}'
    ok: "!node.taints.exists(taint, taint.key == 'amd-dcm')"
    saw: {text: "{{ size(node.taints) == 0 ? 'no taints' : 'tainted ' }}{{ node.taints }}"}
    otherwise: node.partitioning-taint
  - ask: Does the GPU Operator accept its DeviceConfigs?
    layer: plugin
    if: ["!node.plugin.scheduled", "!has(node.plugin.controller) || !node.plugin.selected"]
    byHand: kubectl get deviceconfigs.amd.com -A -o yaml
    ok: >-
      !cluster.objects('DeviceConfig').exists(config, config.holds('Error')
      && config.status.conditions.exists(each, has(each.reason) && each.reason == 'ValidationError')
      && (!has(config.spec.selector) || config.spec.selector.all(key, key in node.labels && node.labels[key] == config.spec.selector[key])))
    saw:
      source: deviceconfigs
      text: >-
        {{ cluster.objects('DeviceConfig').filter(config, config.holds('Error')).map(config, config.name + ': '
        + config.status.conditions.filter(each, each.type == 'Error').map(each, string(each.message)).join('; ')) }}
    otherwise: operator.device-config-invalid
  - ask: If the GPU Operator is installed, does it have a DeviceConfig?
    layer: plugin
    if:
      - "!node.plugin.scheduled && !has(node.plugin.controller)"
      - "['kube-amd-gpu', 'openshift-amd-gpu'].exists(name, cluster.podsIn(name).exists(each, each.role == 'operator'))"
    byHand: kubectl get deviceconfigs.amd.com -A
    ok: size(cluster.objects('DeviceConfig')) > 0
    saw: {source: deviceconfigs, text: "the operator is installed, with {{ count(size(cluster.objects('DeviceConfig')), 'DeviceConfig') }}"}
    otherwise: operator.device-config-missing
  - follow: amd-start
    if:
      - node.probed
      - node.host.output('kernel-log').text.contains('Fatal error during GPU init')
      # The log keeps a failure that a later load of the module has overcome.
      - "node.devices.pci.exists(each, each.driver == '')"
---
id: amd-start
title: amdgpu failed to initialise a GPU
for: node
steps:
  - ask: Does the module support this GPU?
    layer: driver
    byHand: dmesg | grep 'ip block'
    ok: "!node.host.output('kernel-log').text.matches('Failed to add \\\\w+ ip block')"
    saw:
      source: "{{ node.name }}:dmesg"
      text: "{{ node.host.output('kernel-log').text.split('\\n').filter(each, each.contains('Failed to add')) }}"
    otherwise: driver.older-than-device
  - ask: Does it find the GPU's firmware?
    layer: driver
    byHand: dmesg | grep 'firmware load'
    # A working GPU asks for some optional files in vain.
    ok: >-
      !node.host.output('kernel-log').text.matches('(?s)firmware load for amdgpu/\\S+ failed.*(init of IP block \\S+ failed -(2|19)|Failed to load \\w+ firmware)\\b')
    saw:
      source: "{{ node.name }}:dmesg"
      text: "{{ node.host.output('kernel-log').text.split('\\n').filter(each, each.contains('firmware load for amdgpu/')) }}"
    otherwise: driver.firmware-missing
---
id: amd-devices
title: amdgpu is loaded, but the plugin advertises too few GPUs
for: node
steps:
  - ask: Does the metrics exporter report every GPU as healthy?
    layer: hardware
    if: node.devices.withheld
    byHand: kubectl describe node {{ node.name }} | grep metricsexporter.amd.com
    ok: "!node.labels.exists(key, key.startsWith('metricsexporter.amd.com.gpu.') && node.labels[key] == 'unhealthy')"
    saw: {text: "{{ node.labels.filter(key, key.startsWith('metricsexporter.amd.com.gpu.')).map(key, key + '=' + node.labels[key]) }}"}
    otherwise: device.faulty
  - ask: Has KFD, the compute part of amdgpu, registered a GPU?
    layer: driver
    if:
      - node.probed && node.allocatableDevices == 0 && node.driver.loaded
      - "!node.host.output('kernel-log').text.matches('kfd.*added device')"
    byHand: dmesg | grep kfd; ls -l /dev/kfd
    ok: >-
      !node.host.output('kernel-log').text.matches('kfd.*(skipped device|NOT added due to errors|not supported in kfd)')
      && node.host.file('/dev/kfd').exists
    saw:
      - source: "{{ node.name }}:dmesg"
        text: "{{ node.host.output('kernel-log').text.split('\\n').filter(each, each.contains('kfd')) }}"
      - {source: "{{ node.name }}:/dev/kfd", text: "it {{ node.host.file('/dev/kfd').exists ? 'exists' : 'does not exist' }}"}
    otherwise: driver.compute-unavailable
  - ask: Was the module loaded when the plugin looked for it?
    layer: plugin
    if: [node.probed, node.capacityDevices == 0, node.driver.loaded, has(node.plugin.pod), node.plugin.pod.ready]
    byHand: kubectl logs -n {{ node.plugin.pod.namespace }} {{ node.plugin.pod.name }}
    ok: "!node.plugin.pod.trouble.logs.exists(log, !log.source.endsWith('previous log') && log.text.contains('amdgpu driver unavailable'))"
    saw: [node.plugin.pod.trouble.lastWords, {source: "{{ node.name }}:/proc/modules", text: "{{ node.driver.state }}"}]
    otherwise: plugin.started-too-early
---
cause: operator.device-config-invalid
title: AMD's GPU Operator rejects a DeviceConfig
for: node
layer: plugin
summary: "AMD's GPU Operator rejects the DeviceConfig for {{ node.name }}, so it installs nothing there"
explanation: >-
  The operator checks a DeviceConfig as a whole, and acts on none of it while one part is wrong. The
  usual reasons are a Secret or ConfigMap that does not exist, and a node that two DeviceConfigs select.
fixes:
  - id: correct-config
    title: Correct the problem shown in its Error condition
    changes:
      - run: >-
          kubectl edit deviceconfigs.amd.com
          {{ cluster.objects('DeviceConfig').filter(config, config.holds('Error')).map(config, ['-n', config.namespace, config.name])[0] }}
---
cause: operator.device-config-missing
title: AMD's GPU Operator has no DeviceConfig
for: node
layer: plugin
summary: "AMD's GPU Operator has no DeviceConfig, so it installs nothing on {{ node.name }}"
explanation: >-
  A DeviceConfig says which nodes get the driver, the device plugin and the exporter. The chart
  creates one from version 1.3 on. A plugin that is installed by hand would conflict with the
  operator's.
fixes:
  - id: create-config
    title: Create a DeviceConfig in the operator's namespace
    changes:
      - run:
          - "# Start from https://github.com/ROCm/gpu-operator/tree/main/example, then:"
          - kubectl apply -f deviceconfig.yaml
---
cause: driver.older-than-device
title: The driver is older than the GPU
for: node
layer: driver
summary: "The amdgpu module on {{ node.name }} is too old for its GPU"
explanation: >-
  The module that comes with a kernel supports only the GPUs that existed at its release. A later
  GPU needs a newer kernel, or AMD's own module, which the package amdgpu-dkms or the GPU Operator
  installs.
fixes:
  - id: newer-driver
    title: Install a newer amdgpu, and reboot
    changes:
      - run: kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
      - runOnNode: ["# Install a newer kernel, or amdgpu-dkms from repo.radeon.com, then:", reboot]
      - run: kubectl uncordon {{ node.name }}
---
cause: driver.firmware-missing
title: The GPU's firmware is missing on the host
for: node
layer: driver
summary: "GPU firmware is missing on {{ node.name }}, so amdgpu cannot start the GPUs"
explanation: >-
  The module loads files from /lib/firmware/amdgpu into each GPU. Minimal images leave them out, and
  an old firmware package does not have those of a new GPU. The GPU itself is not at fault.
fixes:
  - id: install-firmware
    title: Install the firmware, and reboot
    changes:
      - run: kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
      - runOnNode:
          - "# Install or update linux-firmware (firmware-amd-graphics on Debian, the amdgpu extension on Talos), then:"
          - reboot
      - run: kubectl uncordon {{ node.name }}
---
cause: driver.compute-unavailable
title: amdgpu provides no GPU for compute
for: node
layer: driver
summary: "ROCm finds no GPU on {{ node.name }}: amdgpu is loaded, but KFD has none"
explanation: >-
  ROCm and the device plugin reach a GPU through /dev/kfd. It is missing where the kernel was built
  without CONFIG_HSA_AMD. KFD also skips a GPU that it does not support, or whose slot or hypervisor
  does not pass PCIe atomics.
fixes:
  - id: find-reason
    title: Check the kernel's configuration and its KFD messages
    notes: For PCIe atomics, use a slot that is wired to the processor, or a hypervisor that passes them.
    changes:
      - runOnNode: [dmesg | grep kfd, 'grep HSA_AMD "/boot/config-$(uname -r)"', "lspci -vv -d 1002: | grep AtomicOps"]
