# Merge this into ~/.config/k9s/plugins.yaml. Shift-Y ("why") then opens gpumedic on the selected node or pod.
# env hands on the kubeconfig that k9s uses, which may come from its --kubeconfig flag.
# gpumedic can apply fixes, so a read-only k9s hides it. To keep it there, drop "dangerous" and add --read-only.
plugins:
  gpumedic-node:
    shortCut: Shift-Y
    description: gpumedic
    scopes: [nodes]
    dangerous: true
    background: false
    command: env
    args: [KUBECONFIG=$KUBECONFIG, gpumedic, --context, $CONTEXT, node/$NAME]
  gpumedic-pod:
    shortCut: Shift-Y
    description: gpumedic
    scopes: [pods]
    dangerous: true
    background: false
    command: env
    args: [KUBECONFIG=$KUBECONFIG, gpumedic, --context, $CONTEXT, pod/$NAMESPACE/$NAME]
