# What a pod of the stack says of itself. No check of its node rules these causes out.
id: own-failure
title: A pod of the accelerator stack fails because of its own setup
for: pod
steps:
  - ask: Is its log free of errors in its settings, permissions or image?
    layer: pod
    if: pod.trouble.failing || pod.health.ailment == 'restarting'
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} --previous
    signatures: own-failure
    read: [pod.trouble.messages, pod.trouble.stack.relevantLogs]
  - ask: Is its last error free of API server and disk errors?
    layer: pod
    # A pod that carries on prints these too, so only the error that it ends with counts.
    if: pod.trouble.failing || pod.health.ailment == 'restarting' || pod.stalled && pod.trouble.inInit
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} --previous
    signatures: own-last-error
    read: pod.trouble.lastWords
---
signature: program-built-for-other-processor
in: own-failure
needsContext: true
matches: '^exec \S+: exec format error|exec user process caused.*exec format error|library architecture mismatch with the system|CPU does not support x86-64-v\d'
means: The image was built for a different CPU architecture than the node's.
candidates: component.image-unfit
---
signature: program-lacks-flag
in: own-last-error
needsContext: true
matches: 'flag provided but not defined|unknown flag: |Required flags? \S+ not set|could not parse \S+ as \w+ value'
means: The container is started with a flag or a value that this version of the program does not accept.
candidates: component.config-invalid
---
signature: service-account-is-forbidden
in: own-last-error
needsContext: true
matches: 'is forbidden: User \\*"system:serviceaccount:[^ ]+ cannot \w+ resource'
means: The pod's service account is not allowed to make an API request that the program needs.
candidates: component.api-forbidden
---
signature: api-lacks-kind
in: own-last-error
needsContext: true
matches: 'no matches for kind|the server could not find the requested resource|unable to retrieve the complete list of server APIs'
means: The program uses a kind of object that this API server does not have.
candidates: component.api-missing
---
signature: api-server-unreachable
in: own-last-error
needsContext: true
matches: >-
  https://[^ ]+/(api|apis|version)\b.*(i/o timeout|connection refused|no route to host|network is unreachable|no such host|TLS handshake timeout|context deadline exceeded|Service Unavailable|proxyconnect|x509: )
means: The pod cannot reach the API server.
candidates: component.api-unreachable
---
signature: script-cannot-reach-api-server
in: own-failure
needsContext: true
# A script says in its own words that kubectl failed, and exits a few lines later.
matches: '(Unable to connect to the server: |The connection to the server \S+ was refused).*(\n.*){0,6}\z'
means: The pod's script runs kubectl, which cannot reach the API server.
candidates: component.api-unreachable
---
signature: pod-has-no-token
in: own-last-error
needsContext: true
matches: 'serviceaccount/token: no such file or directory|unable to load in-cluster configuration'
means: The pod has no token for the API server, as with automountServiceAccountToken set to false.
candidates: component.config-invalid
---
signature: host-folder-unwritable
in: own-last-error
needsContext: true
matches: '(?i)(mkdir|open|write|symlink|rename|unlinkat|remove|create directory) .*(read-only file system|no space left on device)'
means: The program writes to a folder that is read-only or full.
candidates: component.host-unwritable
---
cause: component.config-invalid
title: A stack component rejects its settings
for: pod
layer: pod
summary: "{{ pod.trouble.stack.component.name }} rejects its settings on {{ pod.nodeName }}"
explanation: >-
  A flag, a variable or a feature gate has a value that this version of the program does not accept.
  The quoted line shows which. This often follows an upgrade of the chart without the image, or the
  reverse.
subjects: pod.trouble.stack.component
fixes:
  - id: correct-setting
    title: Correct the setting in the operator's policy
    if: [pod.operand.managed, has(pod.node), has(pod.node.operands.policy)]
    changes:
      - {if: "pod.role == 'driver' && has(pod.node.operands.driverPool)", run: "kubectl edit {{ pod.node.operands.driverPool }}"}
      - {if: "pod.role != 'driver' || !has(pod.node.operands.driverPool)", run: "kubectl edit {{ pod.node.operands.policy.argument }}"}
  - id: correct-setting
    title: Correct the setting shown in the error
    notes: Under Helm, change it in the release's values instead.
    changes:
      - run: kubectl edit {{ pod.owner.kind }} -n {{ pod.namespace }} {{ pod.owner.name }}
---
cause: component.image-unfit
title: A stack component's image cannot run on the node
for: pod
layer: pod
summary: "{{ pod.trouble.image }} cannot run on {{ pod.nodeName }}"
explanation: >-
  The image was built for another CPU architecture, or is missing a library that its program needs.
  A mirror that copied only one architecture of an image does this, and so does a virtual machine
  with an old CPU model.
subjects: pod.trouble.stack.component
groupBy: "{{ pod.trouble.image }}"
fixes:
  - id: compare-image
    title: Run ldconfig in the container before the program starts
    if: line.contains('library was not found')
    notes: Some hosts, such as Bottlerocket, rewrite the container's linker cache without the image's own libraries. A distroless image has no shell, so use the ubuntu variant.
    changes:
      - run:
          - "# Set the container's command to: sh -c 'ldconfig && exec dcgm-exporter'"
          - kubectl edit {{ pod.owner.kind }} -n {{ pod.namespace }} {{ pod.owner.name }}
  - id: compare-image
    title: Compare the image with the node, and use the vendor's image for that architecture
    notes: To mirror every architecture of an image, use "skopeo copy --all".
    changes:
      - run:
          - skopeo inspect --raw {{ 'docker://' + pod.trouble.image }}
          - kubectl get node {{ pod.nodeName }} -L kubernetes.io/arch
---
cause: component.driver-too-old
title: A stack component needs a newer driver
for: pod
layer: driver
summary: "The driver on {{ pod.nodeName }} is too old for {{ pod.trouble.image }}, which calls a function that it does not have"
explanation: >-
  The component loads the node's own driver library, and this release of it was built for a later one.
  Upgrade the driver, or run a release of the component that is as old as the driver.
subjects: pod.trouble.stack.component
groupBy: "{{ pod.trouble.image }}"
fixes:
  - id: older-release
    title: Run an earlier release of it, until the driver is upgraded
    changes:
      - if: pod.operand.managed
        run:
          - "# Set the component's version there; the operator reverts a change to its DaemonSet."
          - kubectl edit {{ pod.node.operands.policies.map(policy, policy.argument) }}
      - if: "!pod.operand.managed"
        run:
          - "# Set IMAGE first. Under Helm, change it in the release's values instead."
          - kubectl set image -n {{ pod.namespace }} {{ pod.owner.kind + '/' + pod.owner.name }} {{ pod.trouble.container }}="$IMAGE"
---
cause: component.api-forbidden
title: A stack component is missing an RBAC permission
for: pod
layer: pod
summary: "{{ pod.trouble.stack.component.name }} gets Forbidden from the API server: its service account is missing a permission"
explanation: >-
  The quoted line shows the account, the verb and the resource. A role or its binding was deleted,
  refers to another namespace, or is older than the image.
subjects: pod.trouble.stack.component
fixes:
  - id: restore-role
    title: Check the account's bindings, and reinstall this version's roles
    notes: Running "helm upgrade" with the chart of the image's version restores them.
    changes:
      - run:
          - kubectl get pod -n {{ pod.namespace }} {{ pod.name }} -o 'jsonpath={.spec.serviceAccountName}'
          - kubectl get rolebindings,clusterrolebindings -A -o wide | grep -F {{ pod.namespace + '/' }}
---
cause: component.api-missing
title: A stack component needs an API that the cluster does not have
for: pod
layer: pod
summary: "{{ pod.trouble.stack.component.name }} needs a resource kind that the cluster does not have"
explanation: >-
  Its CustomResourceDefinition is missing, or the cluster's Kubernetes is too old for it. Helm installs
  definitions once and does not add new ones at an upgrade. GPU Feature Discovery needs NodeFeature,
  which comes with Node Feature Discovery.
subjects: pod.trouble.stack.component
fixes:
  - id: install-definitions
    title: Install the CRDs of the chart's current version
    changes:
      - run:
          - kubectl api-resources
          - "# Set CHART and VERSION to the chart that brings the kind."
          - helm show crds "$CHART" --version "$VERSION" | kubectl apply --server-side -f -
---
cause: component.api-unreachable
title: A stack component cannot reach the API server
for: pod
layer: pod
summary: "{{ pod.trouble.stack.component.name }} cannot reach the API server from {{ pod.nodeName }}"
explanation: >-
  The pod network or kube-proxy does not work on this node, a NetworkPolicy blocks the namespace's
  egress, or NO_PROXY is missing the API server's address. The devices are not at fault.
subjects: pod.trouble.stack.component
fixes:
  - id: find-block
    title: Look at the node's network pods, the namespace's policies and the pod's proxy variables
    changes:
      - run:
          - kubectl get pods -A -o wide --field-selector spec.nodeName={{ pod.nodeName }}
          - kubectl get networkpolicies -n {{ pod.namespace }}
          - kubectl set env -n {{ pod.namespace }} pod/{{ pod.name }} --list
---
cause: component.host-unwritable
title: A stack component cannot write to its folder on the node
for: pod
layer: pod
summary: "{{ pod.trouble.stack.component.name }} cannot write to a folder on {{ pod.nodeName }}, which is {{ line.contains('no space') ? 'full' : 'read-only' }}"
explanation: >-
  The stack keeps programs, CDI specifications and state in folders of the host. An immutable system
  allows that only in a few places, and a disk that is full or has failed allows it nowhere.
subjects: pod.trouble.stack.component
fixes:
  - id: writable-folder
    title: Free up disk space on the node
    if: line.contains('no space')
    changes:
      - runOnNode: [df -h, df -i]
  - id: writable-folder
    title: Install the toolkit in a folder that this system can write to
    if: ["pod.role == 'toolkit'", pod.operand.managed]
    changes:
      - run:
          - "# Set spec.toolkit.installDir: /home/kubernetes/bin/nvidia on GKE, and a folder under /opt or /var elsewhere."
          - kubectl edit {{ pod.node.operands.policies.map(policy, policy.argument) }}
  - id: writable-folder
    title: See which volume contains that folder, and whether the host can write to it
    changes:
      - run: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
      - runOnNode: findmnt -O ro
---
cause: component.already-running
title: Another copy of a stack component holds its lock
for: pod
layer: pod
summary: "{{ pod.trouble.stack.component.name }} is already running on {{ pod.nodeName }}, so this copy cannot start"
explanation: >-
  The driver container and the toolkit each lock a file under /run/nvidia. The lock is held by a
  second installation of the operator, or by a container left over from a force-deleted pod.
subjects: pod.trouble.stack.component
fixes:
  - id: find-copy
    title: Find the other copy, and remove one of the two
    changes:
      - run: kubectl get pods -A -o wide --field-selector spec.nodeName={{ pod.nodeName }}
      - runOnNode: lslocks --output COMMAND,PID,PATH
