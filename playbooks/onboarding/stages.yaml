# What "gpumedic onboard" asks at each stage. It runs the parts one by one; this is their order.
id: onboard
title: A new node is not ready for workloads
for: node
# Only on request: a diagnosis must not fault a working node for what is optional here.
when: "false"
steps:
  - {if: "!has(node.operands.operator)", follow: onboard-driver}
  - {if: "!has(node.operands.operator)", follow: onboard-runtime}
  - {if: has(node.operands.operator), follow: onboard-operator}
  - follow: onboard-labels
  - {follow: onboard-taint, goOn: true}
  - follow: onboard-plugin
  - follow: onboard-allocatable
  - {if: ["node.runtime.handler == 'nvidia'", "!has(node.operands.operator)"], follow: onboard-isolation, goOn: true}
  - follow: onboard-monitoring
---
id: onboard-driver
title: "Onboarding: the hardware and the driver"
for: node
steps:
  - if: "!node.ready"
    follow: node-health
  - follow: driver
---
id: onboard-runtime
title: "Onboarding: the container toolkit and the runtime"
for: node
steps:
  - if: "!node.usesDra"
    follow: runtime
---
id: onboard-operator
title: "Onboarding: what an operator installs"
for: node
steps:
  - if: node.impaired || node.operands.upgrade.underway
    follow: operator-stages
  - if: "!node.ready"
    follow: node-health
  - ask: Has the operator created a device plugin?
    layer: plugin
    if: node.lacksDevices
    byHand: kubectl get daemonsets -A
    ok: node.plugin.scheduled || has(node.plugin.controller)
    saw: node.operands.policies.map(policy, policy.state)
    otherwise: onboard.operator-idle
---
id: onboard-labels
title: "Onboarding: the node's labels"
for: node
steps:
  - ask: Does it have the label that the device plugin will select?
    layer: scheduler
    if:
      - node.vendor.plugin.nodeLabel != ''
      - node.lacksDevices && !node.platform.pluginOnHost
      - "!has(node.plugin.controller) && !node.plugin.scheduled"
    byHand: kubectl get node {{ node.name }} -L {{ node.vendor.plugin.nodeLabel }}
    ok: node.vendor.plugin.nodeLabel in node.labels && node.labels[node.vendor.plugin.nodeLabel] == 'true'
    saw: {text: "it counts as an accelerator node because of {{ node.markedBy }}"}
    otherwise: onboard.unlabelled
---
id: onboard-taint
title: "Onboarding: a taint that keeps ordinary pods off"
for: node
steps:
  - ask: Does it have a taint of its own?
    layer: scheduler
    byHand: kubectl get node {{ node.name }} -o 'jsonpath={.spec.taints}'
    ok: node.taints.exists(taint, taint.effect != 'PreferNoSchedule' && !taint.key.startsWith('node.kubernetes.io/'))
    saw: {text: "{{ size(node.taints) == 0 ? 'no taints' : 'tainted ' }}{{ node.taints }}"}
    otherwise: node.untainted
---
id: onboard-plugin
title: "Onboarding: the device plugin"
for: node
steps:
  # A taint leaves a running pod alone, and keeps its successor off.
  - if: >-
      node.plugin.scheduled ? has(node.plugin.controller) && size(node.plugin.untoleratedTaints) > 0
      : node.allocatableDevices == 0 && node.lacksDevices
    follow: plugin-placement
    with: node.plugin
  - if: [has(node.plugin.pod), "!node.plugin.pod.ready"]
    follow: node-health
---
id: onboard-allocatable
title: "Onboarding: the devices in Allocatable"
for: node
steps:
  - follow: node-health
  - ask: Is it meant to advertise its devices?
    layer: kubelet
    byHand: kubectl get node {{ node.name }} --show-labels
    ok: node.expectedDevices > 0 || node.usesDra
    saw: {text: "{{ count(node.allocatableDevices, node.vendor.device) }} in Allocatable"}
    otherwise: onboard.opted-out
---
id: onboard-isolation
title: "Onboarding: GPUs only for the pods that ask"
for: node
steps:
  - ask: Are the GPUs hidden from pods that request none?
    layer: toolkit
    byHand: grep accept-nvidia {{ node.toolkit.file }}
    ok: "!node.runtime.handlerIsDefault || !node.toolkit.acceptsEnvironment"
    saw: node.runtime.seen
    otherwise: toolkit.gpus-exposed
---
id: onboard-monitoring
title: "Onboarding: from the exporter to Prometheus"
for: node
steps:
  - ask: Is a metrics exporter installed?
    layer: exporter
    byHand: kubectl get daemonsets -A | grep exporter
    ok: has(node.exporter.controller)
    saw: {source: daemonsets, text: "{{ has(node.exporter.controller) ? node.exporter.controller.name : 'none' }} exports the metrics"}
    otherwise: onboard.exporter-missing
  - if: "!node.exporter.scheduled"
    follow: exporter-placement
  - ask: Has the exporter had time to start?
    layer: exporter
    byHand: kubectl get pods -A -o wide --field-selector spec.nodeName={{ node.name }}
    ok: has(node.exporter.pod) && (node.exporter.pod.ready || !node.exporter.pod.trouble.stack.starting)
    saw: node.exporter.pods.map(pod, pod.trouble.state)
    otherwise: onboard.metrics-awaited
  - follow: component-fault
    with: node.exporter.pods.filter(pod, !pod.ready)
  - ask: Is there a Prometheus?
    layer: prometheus
    byHand: kubectl get prometheuses -A
    ok: size(cluster.monitoring.prometheuses) > 0 || cluster.monitoring.chains.exists(chain, chain.seenAsTarget)
    saw: {source: prometheuses, text: "{{ count(size(cluster.monitoring.prometheuses), 'instance') }} of the Prometheus Operator"}
    otherwise: onboard.prometheus-missing
  - follow: metrics
    with: cluster.monitoring.chains.filter(chain, node.exporter.pod in chain.readyPods)
  - ask: Has Prometheus scraped this node's exporter?
    layer: prometheus
    byHand: kubectl get --raw {{ cluster.monitoring.chains[0].targetsPath }}
    ok: cluster.monitoring.chains.exists(chain, node.exporter.pod in chain.scrapes.reached)
    saw: node.exporter.pod.trouble.state
    otherwise: onboard.metrics-awaited
