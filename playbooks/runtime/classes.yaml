cause: runtime.not-default
title: The pod does not run under the vendor's handler
for: pod
if: "!has(pod.vendor) || pod.vendor.handler != ''"
layer: runtime
summary: >-
  {{ pod.inStack ? pod.owner.name : pod.name }} does not ask for the {{ pod.node.runtime.handler }}
  runtime, which is not {{ pod.node.runtime.name }}'s default on {{ pod.node.name }}, so it gets no driver
explanation: >-
  A handler serves only the pods that name it through a RuntimeClass, unless it is the default.
  nvidia-ctk makes it the default only with --set-as-default; k3s and the GPU Operator since 25.10
  leave runc. A pod under runc is still scheduled and given a GPU, and then finds no driver.
subjects:
  - "pod.inStack ? pod.owner : pod.ref"
  - "pod.node.runtime.name == 'docker' ? [pod.node] : []"
saw: pod.runtime.complaint
fixes:
  # With the plugin go the workloads, which would each need the class too: so its default comes first.
  - id: set-default
    title: "Make {{ pod.node.runtime.handler }} the default runtime{{ pod.node.runtime.watchesDropIns ? '' : ' and restart ' + pod.node.runtime.service }}"
    if: ["pod.role == 'plugin' || pod.node.runtime.name == 'docker'", "!has(pod.node.toolkit.pod)"]
    changes:
      - host: {setDefault: "true"}
      - restart: pod.node.runtime.dependants
  - id: name-class
    title: "Have it name the {{ has(pod.runtime.vendorClass) ? pod.runtime.vendorClass : pod.node.runtime.handler }} RuntimeClass"
    if: pod.node.runtime.name != 'docker'
    notes: "{{ pod.role == 'plugin' ? 'Every workload that needs a GPU must then name it too.' : '' }}"
    changes:
      - if: "!has(pod.runtime.vendorClass)"
        create:
          apiVersion: node.k8s.io/v1
          kind: RuntimeClass
          metadata: {name: "{{ pod.node.runtime.handler }}"}
          handler: "{{ pod.runtime.vendorHandler }}"
      - podSpec:
          runtimeClassName: "{{ has(pod.runtime.vendorClass) ? pod.runtime.vendorClass : pod.node.runtime.handler }}"
  - id: name-class
    title: Have it name the {{ pod.node.runtime.handler }} RuntimeClass
    if: pod.node.runtime.name != 'docker'
    notes: Check first that the class exists, with kubectl get runtimeclass.
    changes:
      - podSpec: {runtimeClassName: "{{ pod.node.runtime.handler }}"}
  - id: set-default
    title: Have the operator's toolkit configure Docker again
    if: [pod.node.runtime.name == 'docker', has(pod.node.toolkit.pod)]
    changes:
      - restart: pod.node.toolkit.pod
  - id: set-default-on-node
    title: Make it the default in a root shell on the node
    if: ["pod.role == 'plugin' || pod.node.runtime.name == 'docker'", "!has(pod.node.toolkit.pod)"]
    changes:
      - host: {setDefault: "true", onNode: true}
      - restart: pod.node.runtime.dependants
  - id: set-default-on-node
    title: Make it the default with nvidia-ctk
    if: [pod.node.runtime.name == 'docker', "!has(pod.node.toolkit.pod)"]
    notes: Unless live-restore is on, restarting Docker stops every container on the node.
    changes:
      - runOnNode:
          - nvidia-ctk runtime configure --runtime=docker --set-as-default
          - systemctl restart docker
      - restart: pod.node.runtime.dependants
---
cause: runtime.class-missing
title: A pod names a RuntimeClass that does not exist
for: controller
layer: runtime
summary: >-
  {{ controller.name }} names the RuntimeClass {{ controller.runtimeClass.name }}, which does not
  exist, so the API server refuses its pods
explanation: >-
  A handler on the nodes is not enough: pods name a RuntimeClass object, which someone has to create.
  The GPU Operator and k3s do; nvidia-ctk and the device plugin's chart do not. The refusal shows
  only in the controller's events.
fixes:
  - id: create-class
    title: Create the RuntimeClass {{ controller.runtimeClass.name }}
    notes: Its handler must be one that the nodes' runtime has.
    changes:
      - create:
          apiVersion: node.k8s.io/v1
          kind: RuntimeClass
          metadata: {name: "{{ controller.runtimeClass.name }}"}
          handler: "{{ controller.runtimeClass.handler }}"
  - id: drop-class
    title: Remove runtimeClassName, if the vendor's handler is the default
    changes:
      - podSpec: {runtimeClassName: null}
---
cause: runtime.class-unsupported
title: The node cannot run the pod's RuntimeClass, and does not need to
for: pod
layer: runtime
summary: >-
  {{ pod.name }} names the RuntimeClass {{ pod.runtime.className }}, but {{ pod.node.runtime.name }} on
  {{ pod.node.name }} {{ pod.node.runtime.name == 'docker' ? 'accepts none'
  : pod.node.runtime.otherWay != '' ? 'serves devices through ' + pod.node.runtime.otherWay + ' and has no such handler'
  : 'has no handler of that name' }}
explanation: >-
  With CDI, NRI, an OCI hook or a default handler, a pod gets its devices without naming a
  RuntimeClass, and cri-dockerd refuses every class. The RuntimeClass object may exist all the same.
  A pod that names it is scheduled, and never gets a sandbox.
fixes:
  - id: drop-class
    title: Remove its runtimeClassName
    notes: "{{ pod.node.runtime.name == 'docker' ? 'Docker must then have nvidia as its default-runtime.' : '' }}"
    changes:
      - podSpec: {runtimeClassName: null}
