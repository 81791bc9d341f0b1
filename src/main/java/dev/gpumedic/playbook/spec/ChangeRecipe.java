package dev.gpumedic.playbook.spec;

import dev.gpumedic.support.document.Key;
import dev.gpumedic.support.document.Located;
import dev.gpumedic.support.document.Tree;
import java.util.List;
import java.util.Optional;

/**
 * A change, as it is written.
 *
 * @param target the object or objects to change; by default the cause's subject
 * @param tolerate taints to add tolerations for
 * @param podSpec a strategic merge patch of a pod's spec, made where the spec comes from
 * @param patch a JSON merge patch of the target
 * @param label labels to set; null removes one
 * @param restart the stack's pods, or controllers, to restart
 * @param run commands for the user's own machine, never run by gpumedic
 * @param runOnNode the same for the target node
 */
public record ChangeRecipe(
    @Key("if") List<Located> conditions,
    Located target,
    Located tolerate,
    Optional<Tree> podSpec,
    Optional<Tree> patch,
    Optional<Tree> jsonPatch,
    Optional<Tree> label,
    Located taint,
    Located untaint,
    Optional<Boolean> cordon,
    Optional<Tree> create,
    Optional<HostRecipe> host,
    Located restart,
    List<Located> run,
    List<Located> runOnNode) {}
