package dev.gpumedic.facts.model;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.gpumedic.evidence.kube.LabelSelector;
import dev.gpumedic.support.Fact;
import dev.gpumedic.support.Failure;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Key;
import dev.gpumedic.support.document.Tree;
import dev.gpumedic.support.text.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An accelerator vendor, as a playbook file describes it. Patterns are RE2.
 *
 * @param notCounted a pattern for resources in its domain that are not its accelerators
 * @param pciDevices a pattern for "device class" of the PCI functions that are its accelerators
 * @param nodeLabels selectors that mark a node as having such a device
 * @param instanceTypes a pattern for the cloud machines that have such a device
 * @param optOutLabels selectors for nodes that are not meant to advertise their devices
 * @param components in order; the first that matches one of a pod's containers decides
 * @param xids an older place for its fault codes, which then stand in for those of the table
 * @param ordinalVariables those that narrow a program to some of its container's devices
 */
public record Vendor(
    @Key("vendor") @Fact("Its id, such as nvidia") String id,
    @Fact("Its name in a sentence") String name,
    @Fact("What it calls a device: GPU or NPU") String device,
    @Fact("The resource that pods usually ask for") String resource,
    String notCounted,
    @Fact("The name of its DRA driver, or empty") String draDriver,
    @Fact("Its PCI vendor id, such as 10de, or empty") String pciId,
    String pciDevices,
    @Fact("The kernel modules that drive its devices, the usual one first") List<String> modules,
    @Fact("The runtime handler that its devices may need, or empty") String handler,
    List<String> nodeLabels,
    String instanceTypes,
    List<String> optOutLabels,
    @Fact("The node label that holds the device's model") String modelLabel,
    @Fact("The node label that holds the number of devices") String countLabel,
    @Fact("The node label that holds the driver's version") String driverLabel,
    @Fact("Where its installation guide is, or empty") String guide,
    @Fact("How its device plugin is installed") Plugin plugin,
    @Fact("How to see that a pod can use a device") Trial test,
    List<Component> components,
    List<FaultCode> xids,
    List<String> ordinalVariables,
    List<Switch> hidingVariables) {

  /** How a part of the stack is recognised: a pattern for "container-name image". */
  public record Component(Role role, String container) {}

  /**
   * A DaemonSet that gpumedic can create, or else a Helm chart.
   *
   * @param manifest the DaemonSet itself, or the name of a built-in example
   */
  public record Plugin(
      Optional<Tree> manifest,
      @Fact("The label, set to true, that confines the manifest to such nodes") String nodeLabel,
      @Fact("Its Helm repository, or empty") String repository,
      @Fact("Its Helm chart, or empty") String chart,
      @Fact("The namespace for that chart") String namespace) {

    public Optional<Tree> daemonSet() {
      return manifest.map(
          given ->
              given instanceof Tree.Text example
                  ? Documents.read(Resources.text(example.value()), Tree.class)
                  : given);
    }
  }

  /** A pod that proves a device: it runs the command in the image and prints what is expected. */
  public record Trial(
      @Fact("The image, or empty") String image,
      @Fact("The command, for sh -c") String command,
      @Fact("A pattern that its output has once for each device") String expect) {}

  /** What it takes to recover from a device's error, the mildest first. */
  public enum Recovery {
    NONE,
    RESTART_APPLICATION,
    RESET,
    REBOOT,
    REPLACE
  }

  /**
   * A variable that hides every device when its whole value {@code matches}, and not {@code
   * unless}.
   */
  public record Switch(String name, String matches, String unless) {
    public boolean hides(String value) {
      return Pattern.matches(matches, value)
          && (unless.isEmpty() || !Pattern.matches(unless, value));
    }
  }

  /**
   * A code by which a driver reports an error.
   *
   * @param onlyIf a pattern that the kernel's line must have for the action to be needed, or empty
   * @param ownSignature whether signatures that take their codes from the table leave it out
   */
  public record FaultCode(
      String code, Recovery action, String means, String onlyIf, boolean ownSignature) {}

  /** All that is known of a vendor that no file describes. */
  static Vendor of(String resource) {
    String domain = resource.substring(0, resource.indexOf('/'));
    Tree known = Tree.of(domain).under("vendor").with("name", domain).with("device", "device");
    return Documents.read(known.with("resource", resource).json(), Vendor.class);
  }

  /** What is wrong with it as it is written. */
  public List<String> problems() {
    List<String> problems = new ArrayList<>();
    if (name.isEmpty() || device.isEmpty() || !resource.contains("/")) {
      problems.add("it needs a name, a device, and a resource such as example.com/gpu");
    }
    if (!pciId.matches("([0-9a-f]{4})?")) {
      problems.add("its pciId should be four hexadecimal digits in lower case, such as 10de");
    }
    plugin.manifest().ifPresent(manifest -> checkManifest(manifest, problems));
    List<String> patterns =
        new ArrayList<>(List.of(notCounted, pciDevices, instanceTypes, test.expect()));
    components.forEach(component -> patterns.add(component.container()));
    hidingVariables.forEach(each -> patterns.addAll(List.of(each.matches(), each.unless())));
    for (String pattern : patterns) {
      try {
        Pattern.compile(pattern);
      } catch (PatternSyntaxException exception) {
        problems.add("\"" + pattern + "\" is not a pattern: " + exception.getDescription());
      }
    }
    for (String selector : Stream.concat(nodeLabels.stream(), optOutLabels.stream()).toList()) {
      try {
        LabelSelector.parse(selector);
      } catch (Failure failure) {
        problems.add("\"" + selector + "\" is not a label selector; write key or key=value");
      }
    }
    return problems;
  }

  /** Whether the resource is in this vendor's domain. */
  public boolean owns(String resourceName) {
    return resourceName.regionMatches(0, resource, 0, resource.indexOf('/') + 1);
  }

  private void checkManifest(Tree manifest, List<String> problems) {
    boolean usable =
        manifest instanceof Tree.Text example
            ? Vendor.class.getResource("/" + example.value()) != null
            : manifest.at("kind").text().equals("DaemonSet");
    if (!usable || plugin.nodeLabel().isEmpty()) {
      problems.add("its plugin's manifest should be a DaemonSet, with a nodeLabel beside it");
    }
  }
}
