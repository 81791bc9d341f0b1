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
---
# The group serves v1 long before this kind does, so the oldest version comes first.
{kind: DeviceTaintRule, group: resource.k8s.io, versions: [v1alpha3, v1beta2, v1], clusterScoped: true}
---
id: dra-unregistered
title: The kubelet does not know the DRA driver of a pod's claim
for: pod
steps:
  - ask: Does the DRA driver run on its node?
    layer: plugin
    byHand: kubectl get pods -A -o wide --field-selector spec.nodeName={{ pod.nodeName }}
    if: has(pod.node.draPlugin.controller)
    ok: pod.node.draPlugin.scheduled
    saw: pod.trouble.complaints
    otherwise: {follow: plugin-placement, with: pod.node.draPlugin}
  - ask: Is a DRA driver installed?
    layer: plugin
    byHand: kubectl get daemonsets -A
    ok: has(pod.node.draPlugin.controller)
    saw: pod.trouble.complaints
    otherwise: [workload.claim-unsatisfied, workload.unexplained]
  - ask: Has the DRA driver registered with the kubelet?
    layer: plugin
    byHand: kubectl events -n {{ pod.namespace }} --for pod/{{ pod.name }}
    # The event may be older than a driver that has only just started.
    if: pod.node.draPlugin.pods.all(each, each.trouble.runningFor > duration('3m'))
    ok: "false"
    saw: pod.trouble.complaints
    otherwise: {cause: plugin.registration-failed, with: pod.node.draPlugin}
