package dev.gpumedic.playbook.spec;

import dev.gpumedic.support.document.Located;
import dev.gpumedic.support.document.Tree;
import java.util.Optional;

/**
 * A change to a node's container runtime or toolkit, as it is written.
 *
 * @param addHandler gives the runtime the vendor's handler, with the installed toolkit's program
 *     and the kubelet's cgroup driver
 * @param setDefault a condition: whether that handler also becomes the default
 * @param toolkit keys to set in the toolkit's config.toml
 * @param onNode shows it as commands for a root shell on the node, which gpumedic does not run
 */
public record HostRecipe(
    boolean addHandler,
    Located setDefault,
    Optional<Tree> toolkit,
    boolean restartRuntime,
    boolean onNode) {}
