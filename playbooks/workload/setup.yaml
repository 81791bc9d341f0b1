id: pod-environment
title: A pod's own environment keeps its program from the device
for: pod
steps:
  - ask: Does its environment leave its devices visible?
    layer: pod
    if: size(pod.container.visibility.hidingAll) > 0
    byHand: kubectl set env -n {{ pod.namespace }} pod/{{ pod.name }} --list
    signatures: hidden-device
    read: "pod.unsteady ? pod.deviceUse.words : [pod.container.log]"
  - ask: Does it request the device that its program needs?
    layer: pod
    # Where only a RuntimeClass brings the driver, a request alone would not help.
    if:
      - pod.unsteady && size(pod.devices) == 0 && has(pod.node)
      - pod.node.allocatableDevices > 0 && !pod.node.usesDra && !pod.node.impaired
      - pod.runtime.className != '' || pod.node.runtime.defaultNeeded
    byHand: kubectl get pod -n {{ pod.namespace }} {{ pod.name }} -o 'jsonpath={.spec.containers[*].resources}'
    signatures: unrequested-device
    read: pod.deviceUse.fatalWords
  - ask: Does its environment leave all of them visible?
    layer: pod
    if: [pod.unsteady, size(pod.container.visibility.hiding) > 0]
    byHand: kubectl set env -n {{ pod.namespace }} pod/{{ pod.name }} --list
    signatures: hidden-ordinal
    read: pod.deviceUse.fatalWords
  - ask: Does it load the node's driver library, and no stub or compatibility library?
    layer: pod
    if: pod.container.visibility.libraryPath.exists(folder, folder.matches('/(stubs|compat)(/|$)'))
    byHand: kubectl set env -n {{ pod.namespace }} pod/{{ pod.name }} --list
    signatures: unfit-library
    read: "pod.unsteady ? pod.deviceUse.words : [pod.container.log]"
  - ask: Does its library path include the folder where GKE mounts the driver?
    layer: pod
    # GKE has no toolkit to tell the loader of that folder, unless the GPU Operator brought one.
    if:
      - has(pod.node) && pod.node.platform.cloud == 'gke' && pod.container.devices > 0
      - "!('nvidia.com/gpu.deploy.container-toolkit' in pod.node.labels)"
      - "!pod.container.visibility.libraryPath.exists(folder, folder.startsWith('/usr/local/nvidia/lib64'))"
    byHand: kubectl set env -n {{ pod.namespace }} pod/{{ pod.name }} --list
    signatures: hidden-library
    read: "pod.unsteady ? pod.deviceUse.words : [pod.container.log]"
---
id: pod-without-device
title: A pod runs without using its allocated device
for: pod
menu: 6
when: [pod.ready, pod.container.visibility.suspect, pod.workload, "!pod.unsteady", "!pod.terminating"]
steps:
  - follow: pod-environment
---
id: pod-stopped
title: The kubelet or the kernel stops a pod
for: pod
steps:
  - ask: Can the node pull its image?
    layer: pod
    if: pod.trouble.pullFails
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    signatures: image-pull
    read: [pod.trouble.messages, pod.trouble.warnings]
  - ask: Can its image be pulled?
    layer: pod
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    ok: "!pod.trouble.pullFails"
    saw: [pod.trouble.state, pod.trouble.messages]
    otherwise: workload.image-pull
  - ask: Does it stay within the size limit of /dev/shm?
    layer: pod
    if:
      - pod.trouble.reason == 'Evicted'
      - >-
        pod.container.mounts.exists(mount, mount.path == '/dev/shm'
        && pod.trouble.messages.exists(message, message.text.contains('volume "' + mount.name + '"')))
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    signatures: shm-eviction
    read: pod.trouble.messages
  - ask: Does its node have enough disk and memory for it?
    layer: pod
    if: pod.trouble.reason == 'Evicted'
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    signatures: eviction
    read: pod.trouble.messages
  - ask: Does it stay within its memory limit?
    layer: pod
    if: pod.health.ailment in ['failing', 'restarting']
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    # An `ok` that passed would rule the cause out, though a log may still show it.
    signatures: container-end
    read: pod.trouble.state
---
id: pod-cramped
title: A pod does not have enough resources for its work
for: pod
steps:
  - ask: Does each rank have its own device?
    layer: pod
    # With enough devices, two ranks on one of them are the program's own mistake.
    if: pod.container.devices == 1 || pod.container.ranks.count > pod.container.devices
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.container.name }} --previous
    signatures: ranks-share-device
    read: pod.deviceUse.fatalWords
  - ask: Is the default 64 MiB of /dev/shm enough?
    layer: pod
    if: "!pod.container.mounts.exists(mount, mount.path == '/dev/shm')"
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.container.name }} --previous
    signatures: bus-error
    read: pod.deviceUse.fatalWords
  - ask: Does the node's disk have room for its downloads?
    layer: pod
    if: "!pod.container.mounts.exists(mount, mount.backing in ['claim', 'host-path'])"
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.container.name }} --previous
    signatures: full-disk
    read: pod.deviceUse.fatalWords
  - ask: Does its probe leave it time to load?
    layer: pod
    if:
      - has(pod.container.probe) && pod.container.probe.endedAtDeadline
      # More time helps no probe that the server answers, or that tries the wrong port or address.
      - "!pod.container.probe.events.exists(event, event.text.matches('(Startup|Liveness) probe .*(statuscode: 40[0-5]|executable file not found|HTTP response to HTTPS)'))"
      - >-
        pod.container.probe.port == '' || !pod.deviceUse.words.exists(said,
        said.text.matches('(Uvicorn running on|Running on( local URL:)? +http|Started HTTPService at|Listening on \\S+ \\(version)')
        && !said.text.matches('(on|at|URL:) +(https?://)?(0\\.0\\.0\\.0|\\[::\\]|10\\.[\\d.]+):' + pod.container.probe.port + '\\b'))
    byHand: kubectl events -n {{ pod.namespace }} --for pod/{{ pod.name }}
    # Events expire, and then only the signal tells that it did not end by itself.
    ok: >-
      !(pod.trouble.exitCode in [137, 143])
      && !pod.container.probe.events.exists(event, event.text.contains(
      'ontainer ' + pod.container.name + ' failed ' + pod.container.probe.field.replace('Probe', ' probe')))
    saw:
      - text: its {{ pod.container.probe.field }} gives up {{ pod.container.probe.deadline }} s after the start
      - pod.container.probe.events.filter(event, event.text.matches('(?i)(startup|liveness) probe'))
      - pod.trouble.state
    otherwise: workload.probe-too-early
  - ask: Do its processes run without being killed by the kernel?
    layer: pod
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.container.name }} --previous
    signatures: killed-process
    read: pod.deviceUse.fatalWords
