id: runtime
title: A node's container runtime does not give containers its devices
for: node
steps:
  - follow: unconfirmed-change
  - ask: Does the runtime accept its configuration?
    layer: runtime
    if: "!node.ready"
    byHand: journalctl -u {{ node.runtime.service }} -n 30
    ok: "!node.runtime.errors.fatal"
    saw: node.runtime.errors.all
    otherwise: runtime.config-invalid
  # A default handler that fails stops the network plugin's pod too, and the kubelet reports only that.
  - follow: sandbox-refused
    if: node.conditions.exists(each, each.text.startsWith('False') && each.text.matches('(?i)network.?(plugin)?.?not.?ready'))
    with: node.pods.filter(pod, pod.stalled && pod.runtime.className == '' && pod.runtime.lacksSandbox)
  - follow: runtime-handler
  - follow: pod-runtime
    if: [node.ready, has(node.plugin.pod)]
    with: node.plugin.pod
---
id: runtime-handler
title: The runtime has no working handler for the node's devices
for: node
steps:
  - ask: Is the container toolkit installed?
    layer: toolkit
    if: [node.ready, node.runtime.handlerNeeded]
    byHand: command -v nvidia-container-runtime
    ok: node.toolkit.installed
    saw:
      - source: "{{ node.name }}:PATH"
        text: "{{ has(node.toolkit.program) ? node.toolkit.program : 'no nvidia-container-runtime' }}"
    otherwise: toolkit.not-installed
  - ask: Would the runtime start with the files as they are?
    layer: runtime
    if: [node.ready, node.runtime.handlerNeeded]
    byHand: journalctl -u {{ node.runtime.service }} -n 30
    ok: "node.runtime.hasHandler ? !node.runtime.handlerLacksType : size(node.runtime.errors.all) == 0"
    saw: node.runtime.errors.all
    otherwise: runtime.config-invalid
  - ask: Has the runtime been restarted since the handler was added?
    layer: runtime
    if: [node.ready, node.runtime.handlerNeeded]
    byHand: systemctl show -p ActiveEnterTimestamp {{ node.runtime.service }}
    ok: "!node.runtime.handlerAwaitsRestart"
    saw: [node.runtime.seen, node.runtime.newerFiles]
    otherwise: runtime.not-restarted
  - ask: Are the handler's settings where the runtime reads them?
    layer: runtime
    if: [node.ready, node.runtime.handlerNeeded]
    byHand: grep -rn {{ node.runtime.handler }} /etc/containerd /etc/crio /etc/docker
    ok: node.runtime.hasHandler || size(node.runtime.ignoredHandlers) == 0
    saw: [node.runtime.ignoredHandlers, node.runtime.seen]
    otherwise: runtime.config-not-loaded
  - ask: Does the node's status list the vendor's handler?
    layer: runtime
    if:
      - "!node.probed"
      - node.runtime.statusLacksHandler
      - node.ready && node.runtime.handlerNeeded && has(node.plugin.pod)
      - "!node.plugin.pod.trouble.pullFails && node.allocatableDevices == 0"
    byHand: kubectl get node {{ node.name }} -o jsonpath='{.status.runtimeHandlers[*].name}'
    ok: "!node.runtime.statusLacksHandler"
    saw: [node.runtime.seen, node.plugin.pod.trouble.state]
    otherwise:
      - runtime.not-configured
      - runtime.not-restarted
      - runtime.config-not-loaded
      - toolkit.not-installed
      - driver.not-installed
  - ask: If its files cannot be read, does the running daemon have the handler?
    layer: runtime
    if: [node.probed, node.ready && node.runtime.handlerNeeded, "!node.runtime.filesRead"]
    byHand: ls -lR /etc/containerd /etc/crio /etc/docker
    ok: node.runtime.hasHandler
    saw: node.runtime.seen
    otherwise: [runtime.not-configured, runtime.config-invalid, runtime.not-restarted, runtime.config-not-loaded]
  - ask: Does the runtime that the kubelet uses have the vendor's handler?
    layer: runtime
    if: [node.ready, node.runtime.handlerNeeded]
    byHand: >-
      {{ node.runtime.name == 'docker' ? 'docker' : 'crictl' }} info | grep -i {{ node.runtime.handler }}
    ok: node.runtime.hasHandler
    saw: node.runtime.seen
    otherwise: runtime.not-configured
  - ask: Does the handler's program exist?
    layer: runtime
    if: [node.ready, node.runtime.handlerNeeded]
    byHand: crictl info | grep BinaryName; command -v nvidia-container-runtime
    ok: "!has(node.runtime.missingProgram)"
    saw:
      - source: "{{ node.name }}:{{ node.runtime.file }}"
        text: >-
          {{ has(node.runtime.missingProgram)
          ? 'the handler runs ' + node.runtime.missingProgram + ', which does not exist'
          : 'the handler runs a program that exists' }}
    otherwise: runtime.binary-missing
---
id: pod-runtime
title: The container runtime does not give a pod its sandbox or its devices
for: pod
steps:
  - ask: Can this node run the pod's RuntimeClass?
    layer: runtime
    if:
      - pod.runtime.className != ''
      - pod.runtime.lacksSandbox
      - has(pod.node) && pod.node.ready && pod.node.accelerated
    byHand: kubectl -n {{ pod.namespace }} describe pod {{ pod.name }}
    ok: "!pod.runtime.classUnsupported"
    saw:
      - text: "runtimeClassName: {{ pod.runtime.className }}"
      - pod.trouble.warnings.filter(warning, warning.text.matches('(?i)runtime'))
      - pod.node.runtime.seen
    otherwise: runtime.class-unsupported
  - follow: driver
    if:
      - has(pod.node) && pod.node.accelerated
      - >-
        pod.trouble.messages.exists(message, message.text.matches(
        'cli([.]real)?: (initialization|detection|device) error|automatic CDI modifier|runtime[.]nvidia[.]com'))
  - follow: pod-devices
    if:
      - has(pod.node) && pod.node.ready
      - pod.runtime.needsDriver
      - "!pod.trouble.pullFails && (pod.ready || pod.trouble.endReason != 'OOMKilled')"
      # A workload's crash is ours only if it speaks of the device, or provably has none.
      - >-
        pod.runtime.lacksSandbox
        || (pod.role == 'plugin' && pod.node.allocatableDevices == 0)
        || pod.trouble.failing && pod.phase != 'Failed' && pod.inStack
        || pod.trouble.failing && pod.trouble.reason != 'UnexpectedAdmissionError' && (
        pod.node.probed && (!pod.runtime.served || !pod.runtime.deviceListAccepted || pod.runtime.stoppedFromOutside)
        || pod.trouble.messages.exists(message, message.text.matches('(?i)nvidia|cgroupsPath'))
        || pod.trouble.logs.exists(log, log.text.matches(
        '(?i)nvml|libcuda|libnvidia|nvidia-smi|infer device type|(no|find|not|insufficient|init).{0,24}(cuda|nvidia|gpu)|(cuda|gpu).{0,24}(not |unavailable|insufficient)')))
  - ask: If the host sees its devices, does the container see them too?
    layer: toolkit
    if:
      - pod.stalled && pod.workload && pod.trouble.failing
      - has(pod.node) && pod.node.probed && pod.node.driver.smi.answers
      - pod.node.usesDra || size(pod.devices) > 0
    byHand: kubectl -n {{ pod.namespace }} logs {{ pod.name }} --previous
    signatures: container-without-device-files
    read: pod.trouble.fatalLogs
    saw: {source: "{{ pod.node.name }}:nvidia-smi", text: "it reports {{ count(size(pod.node.driver.smi.gpus), 'GPU') }} on the host"}
  - follow: sandbox-refused
    if: [pod.stalled, has(pod.node) && pod.node.ready && pod.node.accelerated]
---
id: sandbox-refused
title: The runtime or the toolkit refuses to start a pod
for: pod
steps:
  - ask: Is its status free of known errors of the runtime and the toolkit?
    layer: runtime
    byHand: kubectl -n {{ pod.namespace }} describe pod {{ pod.name }}
    signatures: runtime-message
    read: [pod.trouble.messages, pod.trouble.warnings]
---
id: pod-devices
title: A pod on an accelerator node gets no driver or no device
for: pod
steps:
  - follow: runtime-handler
  - ask: Does the runtime have the handler of the pod's RuntimeClass?
    layer: runtime
    if:
      - pod.runtime.lacksSandbox && pod.node.probed && pod.node.runtime.handlerNeeded
      - pod.runtime.handler == pod.node.runtime.handler
    byHand: kubectl get runtimeclass {{ pod.runtime.className }}
    ok: pod.runtime.handlerLoaded
    saw: pod.node.runtime.seen
    otherwise: runtime.not-configured
  - ask: Has the runtime been restarted since its default was changed?
    layer: runtime
    if: ["!pod.runtime.lacksSandbox", "!pod.node.toolkit.pending"]
    byHand: systemctl show -p ActiveEnterTimestamp {{ pod.node.runtime.service }}
    ok: pod.runtime.served || !pod.node.runtime.defaultAwaitsRestart
    saw: [pod.node.runtime.seen, pod.node.runtime.newerFiles]
    otherwise: runtime.not-restarted
  - ask: Is the default set where the runtime reads it?
    layer: runtime
    if: ["!pod.runtime.lacksSandbox", "!pod.node.toolkit.pending"]
    byHand: grep -rn default.runtime /etc/containerd /etc/crio /etc/docker
    ok: pod.runtime.served || size(pod.node.runtime.ignoredDefaults) == 0
    saw: [pod.node.runtime.ignoredDefaults, pod.node.runtime.seen]
    otherwise: runtime.config-not-loaded
  - ask: Does the pod run under the vendor's handler, by its RuntimeClass or by default?
    layer: runtime
    if: ["!pod.runtime.lacksSandbox", "!pod.node.toolkit.pending"]
    byHand: kubectl -n {{ pod.namespace }} get pod {{ pod.name }} -o jsonpath='{.spec.runtimeClassName}'
    ok: pod.runtime.served
    saw:
      - pod.node.runtime.seen
      - text: "runtimeClassName: {{ pod.runtime.className == '' ? 'none' : pod.runtime.className }}"
    otherwise: runtime.not-default
  - ask: Does its handler use the kubelet's cgroup driver?
    layer: runtime
    if: pod.runtime.stoppedFromOutside || pod.runtime.lacksSandbox && !pod.runtime.heldByOtherFault
    byHand: crictl info | grep -e BinaryName -e SystemdCgroup
    ok: pod.runtime.cgroupsAgree
    saw:
      - source: "{{ pod.node.name }}:{{ pod.node.runtime.name }}"
        text: >-
          the kubelet uses {{ pod.node.runtime.kubeletUsesSystemd ? 'systemd' : 'cgroupfs' }}, and the
          {{ pod.runtime.vendorHandler }} handler has
          SystemdCgroup = {{ pod.node.runtime.kubeletUsesSystemd == pod.runtime.cgroupsAgree }}
      - pod.trouble.state
      - pod.runtime.sandboxChanges
    otherwise: runtime.cgroup-driver-mismatch
  - ask: Does it keep its sandbox?
    layer: runtime
    if: ["!pod.node.probed", pod.inStack, "pod.runtime.className != ''", pod.runtime.stoppedFromOutside, pod.trouble.restarts > 2]
    byHand: kubectl -n {{ pod.namespace }} describe pod {{ pod.name }}
    ok: size(pod.runtime.sandboxChanges) == 0
    saw: [pod.trouble.state, pod.runtime.sandboxChanges]
    otherwise: [runtime.cgroup-driver-mismatch, component.unexplained]
  - ask: Does the plugin have the capability that its device list strategy needs?
    layer: plugin
    if: [pod.role == 'plugin', "!pod.runtime.lacksSandbox", "!pod.runtime.privileged", pod.node.runtime.handlerNeeded, "'volume-mounts' in pod.node.toolkit.deviceLists"]
    byHand: grep accept-nvidia {{ pod.node.toolkit.file }}
    ok: pod.node.toolkit.acceptsEnvironment
    saw:
      - source: "{{ pod.node.name }}:{{ pod.node.toolkit.file }}"
        text: accept-nvidia-visible-devices-envvar-when-unprivileged = {{ pod.node.toolkit.acceptsEnvironment }}
    otherwise: plugin.missing-privilege
  - ask: Does a plugin that passes devices as volume mounts find the driver without SYS_ADMIN?
    layer: plugin
    if: [pod.role == 'plugin', "!pod.node.probed", "!pod.runtime.lacksSandbox", "!pod.runtime.privileged", "'volume-mounts' in pod.node.toolkit.deviceLists"]
    byHand: kubectl -n {{ pod.namespace }} logs {{ pod.name }}
    ok: size(pod.runtime.complaint) == 0
    otherwise: [plugin.missing-privilege, runtime.not-configured, runtime.not-default, driver.not-installed]
  - ask: Does the toolkit accept the plugin's device list strategy?
    layer: toolkit
    if: ["!pod.runtime.lacksSandbox", pod.node.runtime.handlerNeeded || pod.node.runtime.otherWay == 'CDI']
    byHand: grep accept-nvidia {{ pod.node.toolkit.file }}
    ok: pod.runtime.deviceListAccepted
    saw:
      - source: "{{ pod.node.name }}:{{ pod.node.toolkit.file }}"
        text: >-
          accept-nvidia-visible-devices-envvar-when-unprivileged = {{ pod.node.toolkit.acceptsEnvironment }},
          accept-nvidia-visible-devices-as-volume-mounts = {{ pod.node.toolkit.acceptsMounts }}
      - source: "{{ has(pod.node.plugin.pod) ? pod.node.plugin.pod.ref : pod.node.ref }}"
        text: "device list strategy: {{ pod.node.toolkit.deviceLists }}"
    otherwise: toolkit.device-list-mismatch
  - ask: Does the toolkit let the container open its devices?
    layer: toolkit
    if: ["!pod.runtime.lacksSandbox", pod.node.runtime.handlerNeeded]
    byHand: grep no-cgroups {{ pod.node.toolkit.file }}
    ok: pod.runtime.devicesOpened || !pod.node.toolkit.noCgroups
    saw:
      - source: "{{ pod.node.name }}:{{ pod.node.toolkit.file }}"
        text: no-cgroups = {{ pod.node.toolkit.noCgroups }}
    otherwise: toolkit.no-cgroups
  - ask: Does it find the driver?
    layer: pod
    # Where the plugin is down too, the guess is the node's to make.
    if: [pod.stalled, pod.node.allocatableDevices > 0, "pod.role != 'plugin'", pod.node.runtime.handlerNeeded, "!pod.runtime.lacksSandbox"]
    byHand: kubectl -n {{ pod.namespace }} logs {{ pod.name }} --previous
    signatures: container-without-driver
    read: [pod.trouble.messages, pod.trouble.logs]
  - ask: Does it find CUDA without the RuntimeClass that the plugin needs?
    layer: pod
    if:
      - pod.stalled
      - pod.workload && !pod.node.probed && pod.runtime.className == ''
      - pod.node.runtime.handlerNeeded && !pod.node.runtime.defaultNeeded
      # An operator's toolkit makes its handler the default, or else uses CDI.
      - "!has(pod.node.toolkit.pod) && !pod.node.toolkit.deviceLists.exists(way, way.startsWith('cdi'))"
      - "!pod.deviceUse.outrunsDriver"
    byHand: kubectl -n {{ pod.namespace }} logs {{ pod.name }} --previous
    signatures: container-without-cuda
    read: pod.trouble.logs
---
id: running-without-devices
title: A running pod cannot use the GPUs that it was given
for: pod
when:
  - pod.ready
  - pod.workload && size(pod.devices) > 0
  - pod.runtime.inspected
  - has(pod.node) && pod.node.ready && pod.runtime.needsDriver
  # Reading smi asks for it to be run. Where it cannot be, the log may still tell.
  - >-
    has(pod.runtime.listsGpus) ? !pod.runtime.listsGpus
    : pod.runtime.smi.text == '' || pod.trouble.logs.exists(log, log.text.contains('NVML: Unknown Error'))
steps:
  - follow: driver
    if: "!has(pod.runtime.listsGpus) || pod.runtime.smi.text.contains('NVML')"
  - follow: pod-devices
  - ask: Can it still open its devices?
    layer: toolkit
    byHand: kubectl -n {{ pod.namespace }} exec {{ pod.name }} -- nvidia-smi -L
    signatures: inside-container
    read: [pod.runtime.smi, pod.trouble.logs]
    saw: {text: "Running for {{ pod.age }}"}
---
id: running-on-cpu
title: A Ready pod without a RuntimeClass has fallen back to the CPU
for: pod
when:
  - pod.ready
  - pod.runtime.sampledWithoutClass
  - pod.workload && has(pod.node) && pod.runtime.needsDriver && size(pod.container.visibility.hidingAll) == 0
  - "!has(pod.node.toolkit.pod) && !pod.node.toolkit.deviceLists.exists(way, way.startsWith('cdi'))"
  - "!pod.node.runtime.defaultNeeded && (!pod.node.probed || !pod.runtime.served)"
steps:
  - ask: Does it find its GPU without the RuntimeClass that the plugin needs?
    layer: pod
    byHand: kubectl -n {{ pod.namespace }} logs {{ pod.name }} | grep -i 'gpu\|cuda'
    signatures: cpu-fallback
    read: pod.runtime.logsIfAny.filter(log, !log.source.endsWith('previous log'))
    saw: {text: "runtimeClassName: none"}
---
id: silent-runtime-fault
title: A workload is stuck on a healthy node, with no error
for: pod
when:
  - pod.stalled
  - pod.workload && has(pod.node) && !pod.node.impaired && !pod.deviceUse.superseded
  - pod.node.probed || pod.runtime.className != '' && pod.node.runtime.statusLacksHandler
  - pod.runtime.lacksSandbox || pod.trouble.failing
steps:
  - follow: pod-runtime
---
id: runtime-class
title: The API server rejects a controller's pods because of their RuntimeClass
for: controller
when:
  - controller.runtimeClass.name != ''
  - controller.runtimeClass.missing
steps:
  - ask: Does its pods' RuntimeClass exist?
    layer: runtime
    byHand: kubectl get runtimeclass {{ controller.runtimeClass.name }}
    ok: "!controller.runtimeClass.missing"
    saw: controller.runtimeClass.seen
    otherwise: runtime.class-missing
---
id: gpus-exposed
title: Pods that request no GPU can see the GPUs
for: node
when: [node.accelerated, "node.runtime.handler == 'nvidia'", size(node.toolkit.exposedTo) > 0]
steps:
  - ask: Are GPUs visible only to the pods that request one?
    layer: toolkit
    byHand: kubectl -n {{ node.toolkit.exposedTo[0].namespace }} exec {{ node.toolkit.exposedTo[0].name }} -- nvidia-smi -L
    ok: size(node.toolkit.exposedTo) == 0
    saw:
      - text: "{{ node.toolkit.exposedTo.map(pod, pod.ref) }} requested no GPU"
      - node.toolkit.exposedTo[0].runtime.smi
      - node.runtime.seen
    otherwise: toolkit.gpus-exposed
