id: exporter
title: The metrics exporter fails
for: pod
steps:
  - follow: exporter-node
    if: ["pod.role == 'exporter'", has(pod.node), "!pod.node.accelerated", "!pod.trouble.pullFails"]
  - follow: exporter-crash
    if: ["pod.role == 'exporter'", pod.trouble.failing, "!pod.trouble.pullFails", "!pod.trouble.inInit"]
  - ask: If it runs and is not Ready, does it answer its probe in time?
    layer: exporter
    if: ["pod.role == 'exporter'", pod.stalled, "pod.trouble.runningFor > duration('3m')"]
    byHand: kubectl events -n {{ pod.namespace }} --for pod/{{ pod.name }}
    signatures: exporter-readiness
    read: pod.trouble.warnings
    saw: pod.trouble.state
---
id: exporter-flapping
title: The exporter is running, but keeps being killed
for: pod
when: ["pod.role == 'exporter'", pod.trouble.flapping]
steps:
  - follow: exporter-memory
---
id: exporter-memory
title: The exporter is OOMKilled
for: pod
steps:
  - ask: Does it stay within its memory limit?
    layer: exporter
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }} | grep -A3 'Last State'
    ok: pod.trouble.endReason != 'OOMKilled'
    saw: pod.trouble.state
    otherwise: exporter.out-of-memory
---
id: exporter-node
title: The exporter runs on a node that shows no accelerator
for: pod
steps:
  - ask: Does the node have an accelerator after all?
    layer: exporter
    byHand: lspci -nn
    ok: pod.exporter.cpuNodeSign == '' && !pod.node.cpuOnly
    saw:
      - source: "{{ pod.node }}"
        text: >-
          {{ pod.exporter.cpuNodeSign != '' ? pod.exporter.cpuNodeSign :
          (pod.node.probed ? 'its PCI bus' : 'the machine type ' + pod.node.platform.instanceType) + ' has no accelerator' }}
      - pod.trouble.state
      - pod.trouble.lastWords
    otherwise: exporter.on-cpu-node
  # A new GPU node that nobody has labelled or set up looks the same through the API.
  - ask: Does the API show an accelerator on the node?
    layer: exporter
    byHand: kubectl describe node {{ pod.nodeName }}
    ok: pod.node.accelerated
    saw:
      - source: "{{ pod.node }}"
        text: advertises no accelerator, and has no accelerator label
      - pod.trouble.state
      - pod.trouble.lastWords
    otherwise: [exporter.on-cpu-node, runtime.not-configured, driver.not-installed]
---
id: exporter-crash
title: The exporter keeps crashing
for: pod
steps:
  - ask: If it was killed, was it within its memory limit?
    layer: exporter
    # Under cgroup v1 the kernel may kill a child, and the runtime then reports no OOMKilled.
    if: [pod.trouble.exitCode == 137, pod.trouble.endReason != 'OOMKilled', pod.trouble.memoryLimit != '']
    byHand: kubectl events -n {{ pod.namespace }} --for pod/{{ pod.name }}
    ok: pod.exporter.killedByProbe || size(pod.exporter.probeFailures) > 0
    saw: [pod.trouble.state, {text: "its memory limit is {{ pod.trouble.memoryLimit }}"}]
    otherwise: [exporter.out-of-memory, component.unexplained]
  - follow: exporter-memory
  - ask: Is it free of conflicts with the other exporter on the node?
    layer: exporter
    if: pod.exporter.contested
    byHand: kubectl get pods -A -o wide --field-selector spec.nodeName={{ pod.nodeName }} | grep exporter
    signatures: exporter-with-rival
    read: pod.trouble.logs
    saw: pod.trouble.state
  - ask: Can the image of the host engine on its node be pulled?
    layer: exporter
    if: ["pod.exporter.remoteEngine != ''", "pod.exporter.enginePods.exists(engine, engine.trouble.pullFails)"]
    byHand: kubectl get pods -A -o wide --field-selector spec.nodeName={{ pod.nodeName }}
    ok: pod.exporter.enginePods.exists(engine, engine.ready)
    saw: pod.exporter.enginePods.map(engine, engine.trouble.state)
    otherwise: {cause: component.image-pull, with: pod.exporter.enginePods}
  - ask: Is its log free of known errors?
    layer: exporter
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} --previous
    signatures: exporter-log
    read: [pod.trouble.logs, pod.trouble.messages]
    saw: pod.trouble.state
  - ask: Do its probes leave it time for a first collection?
    layer: exporter
    if: pod.exporter.killingProbe != ''
    byHand: kubectl events -n {{ pod.namespace }} --for pod/{{ pod.name }}
    ok: "!pod.exporter.killedByProbe"
    saw:
      - pod.exporter.probeFailures
      - text: its {{ pod.exporter.killingProbe }} gives up {{ pod.exporter.probeDeadline }} s after the start
      - pod.trouble.state
    otherwise: exporter.probe-too-early
  - ask: Does it mount the driver where the platform keeps it?
    layer: driver
    if: [has(pod.node), "pod.node.platform.cloud == 'gke'"]
    byHand: kubectl get pod -n {{ pod.namespace }} {{ pod.name }} -o jsonpath='{.spec.volumes[*].hostPath.path}'
    ok: "!pod.exporter.lacksPlatformDriver"
    saw:
      - text: "{{ pod.exporter.lacksPlatformDriver ? 'mounts nothing from /home/kubernetes/bin/nvidia' : 'is given the driver' }}"
      - pod.trouble.state
    otherwise: exporter.driver-not-mounted
  - ask: Does its counters file parse?
    layer: exporter
    if: has(pod.exporter.counters.configMap)
    byHand: kubectl get configmap -n {{ pod.exporter.counters.configMap.namespace }} {{ pod.exporter.counters.configMap.name }} -o yaml
    ok: size(pod.exporter.counters.badRows) == 0
    saw: pod.trouble.state
    otherwise: exporter.counters-invalid
  - ask: Is it the only exporter on the node?
    layer: exporter
    byHand: kubectl get pods -A -o wide --field-selector spec.nodeName={{ pod.nodeName }} | grep exporter
    ok: "!pod.exporter.rivals.exists(rival, rival.ready)"
    saw: pod.trouble.state
    otherwise: exporter.duplicate
---
id: exporter-placement
title: An accelerator node has no metrics exporter
for: node
when:
  - node.ready
  - cluster.monitoring.chains.exists(chain, has(chain.controller.vendor) && chain.controller.vendor.id == node.vendor.id)
  - "!node.impaired && !node.exporter.scheduled"
  - "!node.servesVirtualMachines && (node.expectedDevices > 0 || node.usesDra)"
  # AKS runs its own on the host.
  - "!('kubernetes.azure.com/dcgm-exporter' in node.labels && node.labels['kubernetes.azure.com/dcgm-exporter'] == 'enabled')"
  - has(node.exporter.controller)
steps:
  - ask: Does the exporter select the node?
    layer: exporter
    # An operator's own labels say where it wants none.
    if: "!has(node.exporter.controller.management.policy)"
    byHand: kubectl describe daemonset -n {{ node.exporter.controller.namespace }} {{ node.exporter.controller.name }}
    ok: node.exporter.selected
    saw: {text: "{{ node.exporter.selected ? 'is selected' : 'is missing ' }}{{ node.exporter.unmet }}"}
    otherwise: exporter.not-scheduled
  - ask: Does the exporter tolerate the node's taints?
    layer: exporter
    if: node.exporter.selected
    byHand: kubectl describe node {{ node.name }} | grep -A3 Taints
    ok: size(node.exporter.untoleratedTaints) == 0
    saw: {text: "{{ size(node.taints) == 0 ? 'has no taint' : 'tainted ' }}{{ node.taints }}"}
    otherwise: exporter.not-scheduled
  - ask: Does the exporter's pod fit on the node?
    layer: scheduler
    # In a rollout the new pod waits a moment for the old one's port.
    if: [node.exporter.selected, "node.exporter.controller.pods.exists(pod, pod.waiting && pod.age > duration('3m'))"]
    byHand: kubectl get pods -n {{ node.exporter.controller.namespace }} -l {{ node.exporter.controller.selector }} -o wide
    ok: size(node.exporter.waiting) == 0
    saw: node.exporter.waiting
    otherwise: exporter.not-scheduled
