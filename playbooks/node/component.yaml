id: component
title: A pod of the accelerator stack fails
for: pod
when: [pod.stalled, pod.inStack, pod.trouble.stack.matters]
steps:
  # A driver image that does not exist is the operator's to explain.
  - if: pod.role != 'driver'
    follow: image-pull
  - ask: Is its own configuration correct?
    layer: exporter
    if: [pod.role == 'exporter', pod.trouble.failing, has(pod.node), pod.node.accelerated]
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} --previous
    signatures: exporter-settings
    read: pod.trouble.logs
    saw: pod.trouble.state
  - if: has(pod.node) && pod in pod.node.blockedPods || pod.role == 'driver'
    follow: node-health
  - follow: component-fault
    with: pod.trouble.stack.culprit
---
id: component-alone
title: A pod of the accelerator stack fails on a node that cannot be read
for: pod
when: [pod.stalled, pod.inStack, has(pod.vendor), pod.trouble.failing, pod.trouble.stack.nodeUnreadable]
steps:
  - follow: image-pull
  - if: pod.role == 'exporter'
    follow: exporter-crash
  - follow: own-failure
  - ask: Is its log free of known faults?
    layer: plugin
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} --previous
    signatures: component-log
    read: pod.trouble.logs
  - ask: Is its log free of messages about a missing device?
    layer: plugin
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} --previous
    signatures: plugin-log
    read: pod.trouble.logs
  - ask: Does it work?
    layer: plugin
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    ok: pod.ready
    saw: pod.trouble.state
    otherwise: [component.unexplained, driver.not-installed, driver.version-mismatch, runtime.not-configured]
---
id: component-fault
title: A pod of the accelerator stack is not working
for: pod
steps:
  - {if: [pod.onOtherVendorsNode, "!pod.trouble.ownFault"], follow: other-vendors-node}
  - if: pod.stalled
    follow: operand
  - follow: image-pull
  - if: "!has(pod.node) || pod.node.accelerated || !(pod.role in ['plugin', 'feature-discovery', 'dra-driver', 'exporter'])"
    follow: own-failure
  - if: [has(pod.node), "!pod.node.accelerated", "pod.role in ['plugin', 'feature-discovery', 'dra-driver']"]
    follow: cpu-node
  - if: [has(pod.node), pod.node.accelerated, "!pod.trouble.ownFault", "!(pod.role in ['operator', 'node-discovery'])"]
    follow: driver
  - if: [pod.role == 'plugin', has(pod.node), pod.node.accelerated, pod.node.allocatableDevices == 0]
    follow: runtime
  - if: [has(pod.node), pod.node.accelerated]
    follow: pod-runtime
  - ask: Is it free of errors from the driver or the device?
    layer: driver
    if: [has(pod.node), pod.node.accelerated]
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    signatures: driver-error
    read: ["pod.ready ? [] : pod.trouble.messages", "pod.ready ? [] : pod.trouble.warnings", pod.trouble.stack.relevantLogs]
  - ask: Is its last error free of known driver error codes?
    layer: driver
    if: [pod.trouble.failing, has(pod.node), pod.node.accelerated]
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} --previous
    signatures: stack-last-error
    read: [pod.trouble.messages, pod.trouble.lastWords]
  - if: pod.role == 'exporter'
    follow: exporter
  - ask: Is its log free of known faults?
    layer: plugin
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }}
    signatures: component-log
    read: [pod.trouble.stack.relevantLogs]
  - ask: Does the MIG layout match the plugin's strategy?
    layer: plugin
    if: [pod.role == 'plugin', has(pod.node), pod.node.driver.nvidia]
    byHand: nvidia-smi -L
    ok: pod.node.mig.fits
    saw: pod.node.mig.layout
    otherwise: device.mig-layout
  - ask: If its log was not read, does it mount the kubelet's socket folder?
    layer: plugin
    if: [pod.role == 'plugin', has(pod.node), pod.trouble.silent, pod.node.platform.distribution != 'microk8s']
    byHand: kubectl get pod -n {{ pod.namespace }} {{ pod.name }} -o 'jsonpath={.spec.volumes}'
    ok: size(pod.node.plugin.misplacedSockets) == 0
    saw: {text: "{{ count(size(pod.node.plugin.misplacedSockets), 'volume') }} mounted as /var/lib/kubelet/device-plugins from another folder"}
    otherwise: [plugin.registration-failed, component.unexplained]
  - ask: Did the plugin start after the host was set up?
    layer: plugin
    if: [pod.role == 'plugin', pod.ready, has(pod.node), pod.node.capacityDevices == 0]
    byHand: kubectl get pod -n {{ pod.namespace }} {{ pod.name }} -o 'jsonpath={.status.containerStatuses[*].state}'
    ok: "!pod.node.plugin.predatesHost"
    saw:
      - text: "its container started {{ pod.trouble.runningFor }} ago; the host's runtime or driver last changed {{ cluster.now - pod.node.plugin.hostChanged }} ago"
      - pod.trouble.lastWords
    otherwise: plugin.started-too-early
  - ask: Is its log free of messages about a missing device?
    layer: plugin
    if: [has(pod.node), pod.node.accelerated]
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }}
    signatures: plugin-log
    read: [pod.trouble.stack.relevantLogs]
  - ask: If the host sees its devices, does the plugin's container see them too?
    layer: toolkit
    if:
      - pod.role == 'plugin' && has(pod.node) && pod.node.probed && !pod.node.startup.pluginIsNew
      - pod.node.driver.smi.answers && pod.node.driver.smi.gpus.all(gpu, !gpu.mig)
    byHand: nvidia-ctk cdi list
    signatures: plugin-without-device-files
    read: pod.trouble.stack.relevantLogs
    saw: {source: "{{ pod.node.name }}:nvidia-smi", text: "it reports {{ count(size(pod.node.driver.smi.gpus), 'GPU') }} on the host"}
  - if: [pod.role == 'plugin', has(pod.node), pod.node.startup.pluginIsNew]
    follow: early-unknown-errors
  - ask: Has the plugin had time to report?
    layer: plugin
    if: [pod.role == 'plugin', has(pod.node)]
    byHand: kubectl get pod -n {{ pod.namespace }} {{ pod.name }}
    ok: "!pod.node.startup.pluginIsNew"
    saw: {text: "it was created {{ pod.age }} ago"}
    otherwise: node.starting
  - ask: Does the running plugin have any device in Allocatable?
    layer: plugin
    if: [pod.ready, has(pod.node), pod.node.capacityDevices > 0]
    byHand: kubectl describe node {{ pod.nodeName }}
    ok: pod.node.allocatableDevices > 0
    saw: {source: "{{ pod.node }}", text: "{{ pod.node.allocatableDevices }} in Allocatable, {{ pod.node.capacityDevices }} in Capacity"}
    otherwise: [device.marked-unhealthy, device.faulty, device.fallen-off-bus]
  - ask: Does the running plugin find a device without a runtime handler?
    layer: plugin
    if: [pod.ready, has(pod.node), "!pod.node.probed", pod.node.accelerated, "pod.node.runtime.handler == ''"]
    byHand: kubectl describe node {{ pod.nodeName }}
    ok: pod.node.allocatableDevices > 0
    saw: [{source: "{{ pod.node }}", text: "{{ pod.node.allocatableDevices }} in Allocatable"}, pod.trouble.lastWords]
    otherwise: [plugin.started-too-early, driver.not-installed, component.unexplained]
  - ask: Does the running plugin find a device?
    layer: plugin
    if: [pod.ready, has(pod.node), "!pod.node.probed"]
    byHand: kubectl describe node {{ pod.nodeName }}
    ok: pod.node.allocatableDevices > 0
    saw: [{source: "{{ pod.node }}", text: "{{ pod.node.allocatableDevices }} in Allocatable"}, pod.trouble.lastWords]
    otherwise: [runtime.not-configured, runtime.not-default, runtime.not-restarted, driver.not-installed, plugin.started-too-early, component.unexplained]
  - ask: If the plugin crashes, does a log say why?
    layer: plugin
    if: [pod.role == 'plugin', pod.trouble.failing, has(pod.node), pod.node.accelerated, "!pod.node.probed", "!pod.trouble.ownFault"]
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} --previous
    ok: "!pod.trouble.silent || pod.trouble.exitCode != 1"
    saw: pod.trouble.state
    otherwise: [runtime.not-configured, runtime.not-default, toolkit.not-installed, driver.not-installed, component.unexplained]
  - ask: If the plugin uses a RuntimeClass, was its sandbox created?
    layer: runtime
    if: [pod.role == 'plugin', "pod.runtime.className != ''", has(pod.node), pod.node.accelerated]
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    ok: "!pod.runtime.lacksSandbox"
    saw: pod.trouble.state
    otherwise: [runtime.not-configured, runtime.not-restarted, runtime.config-not-loaded, component.unexplained]
  - ask: If the exporter crashes, does a log say why?
    layer: exporter
    if: [pod.role == 'exporter', pod.trouble.failing]
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} --previous
    ok: "!pod.trouble.silent"
    saw: pod.trouble.state
    otherwise:
      cause: [component.unexplained, exporter.counters-invalid, exporter.hostengine-unreachable, exporter.missing-privilege, exporter.profiling-unsupported]
      lastResort: true
  - ask: If it is a host engine, do the exporters on its node reach it?
    layer: exporter
    if: [pod.role == 'host-engine', has(pod.node), has(pod.node.exporter.pod), "pod.node.exporter.pod.exporter.remoteEngine != ''"]
    byHand: kubectl get pods -A -o wide --field-selector spec.nodeName={{ pod.nodeName }}
    ok: "!pod.node.exporter.pod.trouble.failing"
    saw: pod.trouble.lastWords
    otherwise: {cause: exporter.hostengine-unreachable, with: pod.node.exporter.pod}
  - ask: Does it work?
    layer: plugin
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    ok: pod.ready && has(pod.node) && pod.node.allocatableDevices > 0
    saw: pod.trouble.state
    otherwise: {cause: component.unexplained, lastResort: true}
---
id: cpu-node
title: The device plugin fails on a node that shows no sign of an accelerator
for: pod
steps:
  - ask: Does the node have an accelerator after all?
    layer: hardware
    byHand: lspci -nn
    ok: "!pod.node.cpuOnly"
    saw:
      - source: "{{ pod.node }}"
        text: "{{ pod.node.probed ? 'its PCI bus has' : 'the machine type ' + pod.node.platform.instanceType + ' has' }} no accelerator"
      - pod.trouble.state
      - pod.trouble.lastWords
    otherwise: plugin.on-cpu-node
  - ask: Is its failure unrelated to a missing device?
    layer: plugin
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    signatures: cpu-node
    read: [pod.trouble.messages, pod.trouble.warnings, pod.trouble.logs]
  - ask: If its log was not read, does its exit code fit a missing device?
    layer: plugin
    if: pod.trouble.silent
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    # 128 is a container that the runtime could not start; 2 is a panic.
    ok: pod.trouble.exitCode in [-1, 0, 1, 128]
    saw: pod.trouble.state
    otherwise: [component.unexplained, plugin.on-cpu-node]
  - ask: Does a log say why it fails?
    layer: plugin
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} --previous
    ok: "!pod.trouble.silent"
    saw: pod.trouble.state
    otherwise: [plugin.on-cpu-node, runtime.not-configured, toolkit.not-installed, driver.not-installed, component.unexplained]
---
id: other-vendors-node
title: One vendor's device plugin or exporter fails on another vendor's node
for: pod
steps:
  - ask: Does the node have this vendor's devices too?
    layer: hardware
    if: pod.role != 'exporter'
    byHand: "lspci -nn -d {{ pod.vendor.pciId }}:"
    ok: "!(pod.node.sizedByCloud || size(pod.node.host.pci) > 0)"
    saw:
      - source: "{{ pod.node }}"
        text: "{{ pod.node.sizedByCloud ? 'the machine type ' + pod.node.platform.instanceType : 'its PCI bus' }} has {{ pod.node.vendor.name }} {{ pod.node.vendor.device }}s, and none from {{ pod.vendor.name }}"
      - pod.trouble.state
      - pod.trouble.lastWords
    otherwise: plugin.on-cpu-node
  - ask: Does the API show this vendor's devices on the node?
    layer: plugin
    if: pod.role != 'exporter'
    byHand: kubectl describe node {{ pod.nodeName }}
    ok: "!pod.onOtherVendorsNode"
    saw:
      - {source: "{{ pod.node }}", text: "it shows only {{ pod.node.vendor.name }} {{ pod.node.vendor.device }}s, by {{ pod.node.markedBy }}"}
      - pod.trouble.state
      - pod.trouble.lastWords
    otherwise: [plugin.on-cpu-node, component.unexplained]
  - ask: Does the API show the exporter's devices on the node?
    layer: exporter
    byHand: kubectl describe node {{ pod.nodeName }}
    ok: "!pod.onOtherVendorsNode"
    saw:
      - {source: "{{ pod.node }}", text: "it shows only {{ pod.node.vendor.name }} {{ pod.node.vendor.device }}s, by {{ pod.node.markedBy }}"}
      - pod.trouble.state
    otherwise: exporter.on-cpu-node
---
id: image-pull
title: An image of the accelerator stack cannot be pulled
for: pod
steps:
  - ask: Can its image be pulled?
    layer: pod
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    ok: "!pod.trouble.pullFails"
    saw: [pod.trouble.state, pod.trouble.messages]
    otherwise: component.image-pull
---
id: component-admission
title: The API server rejects the accelerator stack's pods
for: controller
when: [controller.inStack, has(controller.vendor), size(controller.admission.refusals) > 0]
steps:
  - follow: runtime-class
  - ask: Are its pods admitted?
    layer: pod
    byHand: kubectl describe {{ controller.kind }} -n {{ controller.namespace }} {{ controller.name }}
    ok: size(controller.admission.refusals) == 0
    saw: controller.admission.refusals[0]
    otherwise: component.admission-denied
---
cause: component.image-pull
title: A stack component's image cannot be pulled
for: pod
layer: pod
summary: "{{ pod.nodeName }} cannot pull {{ pod.trouble.image }} for {{ pod.trouble.stack.component.name }}"
explanation: >-
  The message shows which of three reasons applies: the registry needs credentials, it has no such
  tag, or the node cannot reach it.
subjects: pod.trouble.stack.component
groupBy: "{{ pod.trouble.image }}"
saw: pod.trouble.warnings.filter(each, each.text.contains('Failed to pull'))
fixes:
  - id: pull-secret
    title: Give it credentials for the registry
    if: >-
      pod.trouble.messages.exists(each, each.text.matches('(?i)authoriz|authenticat|denied|credentials|forbidden'))
      || pod.trouble.warnings.exists(each, each.text.matches('(?i)authoriz|authenticat|denied|credentials|forbidden'))
    changes:
      - run:
          - "# Set REGISTRY_USER and REGISTRY_PASSWORD first."
          - >-
            kubectl create secret docker-registry registry-credentials -n {{ pod.namespace }}
            --docker-server {{ pod.trouble.image.split('/')[0].contains('.') ? pod.trouble.image.split('/')[0] : 'docker.io' }}
            --docker-username "$REGISTRY_USER" --docker-password "$REGISTRY_PASSWORD"
      - podSpec: {imagePullSecrets: [{name: registry-credentials}]}
  - id: correct-image
    title: Try the pull on the node, and set an image that it can pull
    changes:
      - runOnNode: crictl pull {{ pod.trouble.image }}
      - if: [pod.operand.managed, "pod.role == 'driver' && has(pod.node.operands.driverPool)"]
        run:
          - "# Set the repository, image or version there; the operator reverts a change to its DaemonSet."
          - kubectl edit {{ pod.node.operands.driverPool }}
      - if: [pod.operand.managed, "pod.role != 'driver' || !has(pod.node.operands.driverPool)"]
        run:
          - "# Set the repository, image or version there; the operator reverts a change to its DaemonSet."
          - kubectl edit {{ pod.node.operands.policies.map(policy, policy.argument) }}
      - if: "!pod.operand.managed"
        run:
          - "# Set IMAGE first. Under Helm, change it in the release's values instead."
          - kubectl set image -n {{ pod.namespace }} {{ pod.owner.kind + '/' + pod.owner.name }} {{ pod.trouble.container }}="$IMAGE"
---
cause: component.admission-denied
title: The API server rejects a stack component's pods
for: controller
layer: pod
summary: "The API server rejects the pods of {{ controller.name }} in {{ controller.namespace }}"
explanation: >-
  The stack's pods mount host paths and run with high priority or privilege. Pod Security, an SCC, a
  policy engine or a missing quota for that priority rejects them, and only the controller's events
  say so.
groupBy: "{{ controller.namespace }}"
fixes:
  - id: admit
    title: Let the namespace run privileged pods
    decision: true
    if: controller.admission.refusals.exists(each, each.text.contains('PodSecurity'))
    notes: This applies to every pod in {{ controller.namespace }}. If others run there, move the stack to a namespace of its own.
    changes:
      - target: controller.admission.namespace
        label: {pod-security.kubernetes.io/enforce: privileged}
  - id: admit
    title: Let its service account use the privileged SCC
    if: controller.admission.refusals.exists(each, each.text.contains('security context constraint'))
    changes:
      - run: oc adm policy add-scc-to-user privileged -n {{ controller.namespace }} -z {{ controller.admission.serviceAccount }}
  - id: admit
    title: Give the namespace a quota for critical pods
    if: controller.admission.refusals.exists(each, each.text.contains('insufficient quota to match these scopes'))
    changes:
      - create:
          apiVersion: v1
          kind: ResourceQuota
          metadata: {name: critical-pods, namespace: "{{ controller.namespace }}"}
          spec:
            hard: {pods: "10000"}
            scopeSelector:
              matchExpressions:
                - {scopeName: PriorityClass, operator: In, values: [system-node-critical, system-cluster-critical]}
  - id: admit
    title: Create the PriorityClass that its pods name, or take the name out of its template
    if: controller.admission.refusals.exists(each, each.text.contains('no PriorityClass with name'))
    changes:
      - run:
          - kubectl get priorityclasses
          - kubectl edit {{ controller.kind }} -n {{ controller.namespace }} {{ controller.name }}
  - id: admit
    title: Exempt it from the policy or quota shown in the error
    changes:
      - run:
          - kubectl describe {{ controller.kind }} -n {{ controller.namespace }} {{ controller.name }}
          - kubectl get validatingwebhookconfigurations,validatingadmissionpolicies,resourcequotas -n {{ controller.namespace }}
---
cause: component.unexplained
title: A stack component fails for an unknown reason
for: pod
layer: plugin
unexplained: true
summary: >-
  {{ pod.trouble.stack.component.name }}
  {{ pod.trouble.endReason == 'OOMKilled' ? 'is OOMKilled' : pod.waiting ? 'is Pending' : pod.terminating ? 'is stuck in Terminating' : pod.health.ailment == 'restarting' ? 'keeps restarting' : pod.ready && pod.role == 'exporter' ? 'is running but serves no metrics' : pod.ready ? 'runs but advertises no device' : 'fails' }}
  {{ pod.waiting ? 'without a node' : 'on ' + pod.nodeName }},
  {{ pod.trouble.logUnread ? 'and its log could not be read' : 'for an unknown reason' }}
explanation: >-
  None of the known causes fits what was read. The finding quotes the error and lists the checks
  that passed. "gpumedic playbooks new" starts a playbook of your own, to recognise it next time.
subjects: pod.trouble.stack.component
saw:
  - pod.trouble.lastWords
  - "pod.ready ? [] : pod.trouble.messages.filter(each, !each.text.startsWith('back-off'))"
  - "pod.ready || !pod.trouble.silent ? [] : pod.trouble.warnings"
fixes:
  - id: more-memory
    title: Raise its memory limit to {{ pod.trouble.roomyMemory }}
    if: [pod.trouble.endReason == 'OOMKilled', pod.trouble.memoryLimit != '', "!pod.trouble.inInit"]
    changes:
      - podSpec:
          containers:
            - name: "{{ pod.trouble.container }}"
              resources: {limits: {memory: "{{ pod.trouble.roomyMemory }}"}}
  - id: read-logs
    title: Read its events and any logs
    changes:
      - run:
          - kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
          - "kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} {{ pod.trouble.restarts > 0 ? ['--previous'] : [] }}"
  - id: restart
    title: Recreate its pod on this node
    changes: {restart: pod}
