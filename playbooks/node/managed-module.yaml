# Kernel Module Management (KMM) builds and loads a driver for an operator such as AMD's. The device
# plugin selects a label that KMM sets once the module is loaded, so nobody else may set that label.
id: managed-module
title: Kernel Module Management has not loaded a node's driver
for: node
steps:
  - follow: managed-module-stages
    if:
      - "!node.plugin.scheduled && has(node.plugin.controller)"
      - node.plugin.unmet.exists(label, label.contains('kmm.node.kubernetes.io/'))
---
id: managed-module-stages
title: The stages by which Kernel Module Management loads a driver
for: node
steps:
  - ask: Does the operator select the node?
    layer: scheduler
    byHand: kubectl get node {{ node.name }} --show-labels
    ok: node.plugin.unmet.all(label, label.contains('kmm.node.kubernetes.io/'))
    saw: {source: "{{ node.plugin.controller }}", text: "it asks for {{ node.plugin.unmet }}"}
    otherwise: operator.node-not-selected
  - ask: Are the driver image's builds free of failures?
    layer: driver
    byHand: kubectl get pods -n {{ node.plugin.controller.namespace }} -l kmm.node.kubernetes.io/pod-type
    ok: >-
      !cluster.podsIn(node.plugin.controller.namespace).exists(each,
      'kmm.node.kubernetes.io/pod-type' in each.labels && each.trouble.failing
      && (!('kmm.node.kubernetes.io/target-kernel' in each.labels)
      || each.labels['kmm.node.kubernetes.io/target-kernel'] == node.kernel.replace('+', '_')))
    saw:
      - >-
        cluster.podsIn(node.plugin.controller.namespace)
        .filter(each, 'kmm.node.kubernetes.io/pod-type' in each.labels && each.trouble.failing).map(each, each.trouble.state)
      - >-
        cluster.podsIn(node.plugin.controller.namespace)
        .filter(each, 'kmm.node.kubernetes.io/pod-type' in each.labels && each.trouble.failing).map(each, each.trouble.lastWords).flatten()
    otherwise: operator.module-build-failed
  - ask: Have the builds had time to finish?
    layer: driver
    byHand: kubectl get pods -n {{ node.plugin.controller.namespace }} -l kmm.node.kubernetes.io/pod-type
    ok: >-
      !cluster.podsIn(node.plugin.controller.namespace).exists(each,
      ('kmm.node.kubernetes.io/pod-type' in each.labels || 'openshift.io/build.name' in each.labels)
      && each.phase in ['Pending', 'Running'] && each.age < duration('1h')
      || each.nodeName == node.name && each.name.startsWith('kmm-worker-') && !each.trouble.failing && each.age < duration('15m'))
    saw: {text: "the driver is being built or loaded for the kernel {{ node.kernel }}"}
    otherwise: node.starting
  - ask: Is the worker's log free of module load errors?
    layer: driver
    byHand: kubectl get pods -n {{ node.plugin.controller.namespace }} --field-selector spec.nodeName={{ node.name }}
    signatures: host-output
    read: >-
      cluster.podsIn(node.plugin.controller.namespace)
      .filter(each, each.nodeName == node.name && each.name.startsWith('kmm-worker-')).map(each, each.trouble.logs).flatten()
  - ask: Is the module loaded?
    layer: driver
    byHand: kubectl get nodemodulesconfig {{ node.name }} -o yaml
    ok: size(node.plugin.unmet) == 0
    saw:
      - text: "it is missing the label {{ node.plugin.unmet }}"
      - >-
        cluster.podsIn(node.plugin.controller.namespace)
        .filter(each, each.nodeName == node.name && each.name.startsWith('kmm-worker-')).map(each, each.trouble.lastWords).flatten()
    otherwise: operator.module-not-loaded
---
cause: operator.node-not-selected
title: The operator's selector does not match the node
for: node
layer: scheduler
summary: >-
  {{ node.name }} is missing
  {{ node.plugin.unmet.filter(label, !label.contains('kmm.node.kubernetes.io/')) }}, so the operator
  gives it no driver and no device plugin
explanation: >-
  Labels under feature.node.kubernetes.io come from Node Feature Discovery, which must run on the node
  and have a rule for its device. A virtual function usually gets another label than a whole device.
fixes:
  - id: compare-labels
    title: Compare the node's labels with the operator's selector, and correct one
    notes: Leave the labels under kmm.node.kubernetes.io alone. They say that the driver is loaded.
    changes:
      - run:
          - kubectl get node {{ node.name }} --show-labels
          - kubectl get modules.kmm.sigs.x-k8s.io -n {{ node.plugin.controller.namespace }} -o 'jsonpath={.items[*].spec.selector}'
---
cause: operator.module-build-failed
title: The driver's image could not be built
for: node
layer: driver
summary: "The {{ node.vendor.name }} driver fails to build for kernel {{ node.kernel }}, so {{ node.name }} has no driver"
explanation: >-
  Kernel Module Management builds an image for each kernel, and pushes it to a registry. That needs
  the kernel's headers, a driver version that supports the kernel, the package repositories, and
  permission to push.
groupBy: "{{ node.vendor.id }} {{ node.kernel }}"
fixes:
  - id: read-build
    title: Read the build's log, and correct the driver's settings in the operator's resource
    notes: A failed build is tried again when its pod is deleted.
    changes:
      - run: kubectl logs -n {{ node.plugin.controller.namespace }} -l kmm.node.kubernetes.io/pod-type --tail 50
---
cause: operator.module-not-loaded
title: Kernel Module Management has not loaded the driver
for: node
layer: driver
summary: "The {{ node.vendor.name }} driver is not loaded on {{ node.name }} by Kernel Module Management, so the device plugin does not start there"
explanation: >-
  A worker pod pulls the driver's image and loads the module. It fails if the image is missing, or
  if the kernel's own module is in use, which needs a blacklist entry and a reboot. No worker starts
  if the Module does not tolerate the node's taints or has no mapping for its kernel.
fixes:
  - id: read-worker
    title: See which step it reached
    changes:
      - run:
          - kubectl describe modules.kmm.sigs.x-k8s.io -n {{ node.plugin.controller.namespace }}
          - kubectl get nodemodulesconfig {{ node.name }} -o yaml
          - kubectl describe pods -n {{ node.plugin.controller.namespace }} --field-selector spec.nodeName={{ node.name }}
