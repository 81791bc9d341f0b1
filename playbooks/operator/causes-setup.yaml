cause: operator.policy-missing
title: The operator has no policy
for: operator
layer: driver
summary: >-
  No {{ operator.policyKind }} exists, so the {{ operator.title }} in
  {{ operator.controller.namespace }} installs nothing
explanation: >-
  The operator does nothing until its policy exists. The Helm chart creates one; an installation
  from OperatorHub leaves that to you. The defaults are enough for most clusters.
fixes:
  - id: create-policy
    title: Create the {{ operator.policyKind }} from the operator's own example
    if: has(operator.examplePolicy)
    notes: The driver and the rest then take 10 to 20 minutes to install on every accelerator node.
    changes:
      - create: "{{ operator.examplePolicy }}"
  - id: create-policy
    title: Let Helm create the {{ operator.policyKind }} again
    notes: The driver and the rest then take 10 to 20 minutes to install on every accelerator node.
    changes:
      - run: helm {{ operator.helmUpgrade }}
---
cause: operator.installing
title: The operator is still installing
for: node
accounts: true
layer: driver
severity: advice
summary:
  - >-
    {{ node.operands.upgrade.underway ? 'The operator is upgrading the driver on ' + node.name + ' (' + node.operands.upgrade.state + ')' : 'The operator is still installing on ' + node.name + (node.operands.stuckAt == '' ? '' : ', at the ' + node.operands.stuckAt + ' stage') }},
    and nothing has failed
  - The stack is still being installed on {{ node.name }}, and nothing has failed
explanation: >-
  A healthy installation takes 10 to 20 minutes, most of it to build the driver. Until then the
  other pods stay in Init, probes fail, and the node advertises no device.
subjects: node.operands.policies.map(policy, policy.ref)
saw:
  - text: "joined {{ node.age }} ago{{ has(node.operands.policy) ? '; its policy is ' : '' }}{{ node.operands.policies.map(policy, policy.age) }}{{ has(node.operands.policy) ? ' old' : '' }}"
fixes:
  - id: wait
    title: Wait, and watch the pods start
    changes:
      - run: kubectl get pods -A --watch --field-selector spec.nodeName={{ node.name }}
---
cause: node.discovery-missing
title: Node Feature Discovery does not label the node
for: node
layer: kubelet
summary:
  - >-
    {{ !has(node.operands.discovery.daemonSet) ? 'Node Feature Discovery is not installed' : size(node.operands.discovery.untoleratedTaints) > 0 ? 'Node Feature Discovery does not tolerate a taint' : 'Node Feature Discovery does not work' }},
    so {{ node.name }} is missing the labels that the accelerator stack selects on
  - "{{ node.name }} is missing the Node Feature Discovery labels that the accelerator stack selects on"
explanation: >-
  Operators and the device plugin's chart find accelerator nodes by the PCI labels that Node
  Feature Discovery sets. Without them they put no pod on the node, and report no error: a
  ClusterPolicy even says "ready".
saw:
  - node.operands.discovery.obstacle
  - node.operands.discovery.failingMasters.map(pod, pod.trouble.state)
  - node.operands.policies.map(policy, policy.state)
fixes:
  - id: discover
    title: Let the discovery worker tolerate the node's taints
    if: size(node.operands.discovery.untoleratedTaints) > 0
    changes:
      - target: node.operands.discovery.daemonSet
        tolerate: node.operands.discovery.untoleratedTaints
  - id: discover
    title: See why the discovery master fails, and restart it
    if: size(node.operands.discovery.failingMasters) > 0
    changes:
      - run: kubectl logs -n {{ node.operands.discovery.failingMasters[0].namespace }} {{ node.operands.discovery.failingMasters[0].name }}
      - restart: node.operands.discovery.failingMasters
  - id: discover
    title: Have the discovery worker label this class of PCI device by its vendor
    if: [node.operands.discovery.overlooksDevice, has(node.operands.discovery.daemonSet)]
    changes:
      - run:
          - "# Under sources.pci, deviceClassWhitelist needs 03 for GPUs and 12 for NPUs, and deviceLabelFields must be [vendor]."
          - kubectl get configmaps -n {{ node.operands.discovery.daemonSet.namespace }} -o name | grep worker
      - restart: node.operands.discovery.daemonSet
  - id: discover
    title: See why the discovery worker fails, and restart it
    if: has(node.operands.discovery.worker)
    changes:
      - run: kubectl logs -n {{ node.operands.discovery.worker.namespace }} {{ node.operands.discovery.worker.name }}
      - restart: node.operands.discovery.worker
  - id: discover
    title: See why the discovery worker is not scheduled on the node
    if: has(node.operands.discovery.daemonSet)
    changes:
      - run: kubectl describe daemonset -n {{ node.operands.discovery.daemonSet.namespace }} {{ node.operands.discovery.daemonSet.name }}
  - id: discover
    title: Install the Node Feature Discovery Operator, and create its instance
    if: cluster.openShift
    changes:
      - run:
          - "# Install Node Feature Discovery from OperatorHub into openshift-nfd, then:"
          - >-
            oc get csv -n openshift-nfd -l operators.coreos.com/nfd.openshift-nfd
            -o jsonpath='{.items[0].metadata.annotations.alm-examples}'
            | jq '.[] | select(.kind == "NodeFeatureDiscovery")' | oc apply -n openshift-nfd -f -
  - id: discover
    title: Let the operator's chart install Node Feature Discovery
    if: size(cluster.operators.installed) > 0
    changes:
      - run: helm {{ cluster.operators.installed[0].helmUpgrade }} --set nfd.enabled=true
  - id: discover
    title: Install Node Feature Discovery
    changes:
      - run: >-
          helm install nfd node-feature-discovery --repo https://kubernetes-sigs.github.io/node-feature-discovery/charts
          -n node-feature-discovery --create-namespace
---
cause: operator.stale-os-label
title: An outdated OS label selects the wrong Driver Toolkit
for: node
layer: driver
summary: >-
  {{ node.name }} has an outdated OS label ({{ node.operands.discovery.labelledOsBuild }}, but it
  runs CoreOS {{ node.operands.discovery.osBuild }}), so its driver is built with the wrong Driver
  Toolkit
explanation: >-
  The operator creates one driver DaemonSet for each value of the OSTREE_VERSION label, with the
  Driver Toolkit for that build's kernel. Node Feature Discovery did not update the label after the
  node was upgraded.
fixes:
  - id: relabel
    title: Correct the label, and have Node Feature Discovery look again
    notes: If the label is stale again after the next upgrade, the discovery master or worker is not working.
    changes:
      - label:
          feature.node.kubernetes.io/system-os_release.OSTREE_VERSION: "{{ node.operands.discovery.osBuild }}"
      - if: has(node.operands.discovery.worker)
        restart: node.operands.discovery.worker
---
cause: operator.upgrade-stuck
title: A driver upgrade is stuck
for: node
layer: driver
summary:
  - >-
    The driver upgrade on {{ node.name }}
    {{ node.operands.upgrade.state == 'upgrade-failed' ? 'has failed' :
    node.operands.upgrade.underway ? 'is stuck in ' + node.operands.upgrade.state : 'cannot unload the old driver' }}{{
    size(node.operands.upgrade.blockers) > 0 ? ': it waits for ' : '' }}{{ node.operands.upgrade.blockers }}
  - The driver upgrade on {{ node.name }} is stuck
explanation: >-
  To replace a driver the operator cordons the node and waits until no pod uses the old one. A pod
  that never ends, has no controller, or is guarded by a disruption budget blocks the upgrade
  indefinitely. Uncordoning it does not finish the upgrade.
saw:
  - text: "{{ node.operands.upgrade.waitsForEver ? 'the policy sets no time-out for waitForCompletion' : '' }}"
fixes:
  - id: end-workloads
    title: Stop the blocking workloads, once their owners agree
    if: size(node.operands.upgrade.blockers) > 0
    changes:
      - run:
          - "# This ends {{ node.operands.upgrade.blockers }}, and unsaved work is lost"
          - >-
            kubectl delete pod -n {{ node.operands.upgrade.blockers[0].namespace }}
            {{ node.operands.upgrade.blockers.filter(pod, pod.namespace == node.operands.upgrade.blockers[0].namespace).map(pod, pod.name) }}
  - id: limit-wait
    title: Stop waiting for jobs after an hour
    if: node.operands.upgrade.waitsForEver
    decision: true
    notes: After that hour the operator evicts the pods that use a device, on every node that it upgrades.
    changes:
      - if: has(node.operands.upgrade.pool)
        run: >-
          kubectl patch {{ node.operands.upgrade.pool }} --type merge
          -p '{"spec":{"upgradePolicy":{"waitForCompletion":{"timeoutSeconds":3600}}}}'
      - if: "!has(node.operands.upgrade.pool)"
        run: >-
          kubectl patch {{ node.operands.policy.argument }} --type merge
          -p '{"spec":{"driver":{"upgradePolicy":{"waitForCompletion":{"timeoutSeconds":3600}}}}}'
  - id: retry
    title: Have the operator try the upgrade again
    if: node.operands.upgrade.state == 'upgrade-failed'
    notes: The operator then evicts the pods that use a device on this node.
    changes:
      - run: kubectl label node {{ node.name }} {{ node.operands.upgrade.label + '=upgrade-required' }} --overwrite
  - id: keep-host-driver
    title: If the host has a driver of its own, keep the operator's driver off the node
    if: ["!node.operands.upgrade.underway", "node.operands.upgrade.state == ''", "node.vendor.id == 'nvidia'", node.allocatableDevices == 0]
    notes: No upgrade is under way, so the loaded driver may be the host's, which a display or a service holds open.
    changes:
      - runOnNode: modinfo -F filename nvidia
      - run:
          - "# Only if that printed a file:"
          - kubectl label node {{ node.name }} nvidia.com/gpu.deploy.driver=pre-installed --overwrite
  - id: find-users
    title: Find what else blocks the upgrade
    if: size(node.operands.upgrade.blockers) == 0
    changes:
      - run: kubectl get events -A --field-selector involvedObject.name={{ node.name }}
      - runOnNode: fuser -v /dev/nvidia* /dev/rbln*
