id: dra-driver
title: A DRA driver publishes no devices for its node
for: node
steps:
  - ask: Does the DRA driver run here?
    layer: plugin
    byHand: kubectl get pods -A -o wide --field-selector spec.nodeName={{ node.name }}
    if: has(node.draDriver)
    ok: node.draDriver.scheduled
    saw: {text: "no ResourceSlice lists its devices; it counts as an accelerator node because of {{ node.markedBy }}"}
    otherwise: {follow: plugin-placement, with: node.draDriver}
  - follow: component-fault
    with: node.draDriver.pods.filter(pod, pod.stalled)
  - ask: Has the DRA driver had time to publish?
    layer: plugin
    byHand: kubectl get pods -A -o wide --field-selector spec.nodeName={{ node.name }}
    ok: node.draDriver.pods.all(pod, pod.age > duration('3m') && pod.trouble.runningFor > duration('1m'))
    saw: {text: its pod has only just started}
    otherwise: node.starting
  - follow: component-fault
    with: node.draDriver.pods
