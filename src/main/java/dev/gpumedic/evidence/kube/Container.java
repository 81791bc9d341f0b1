package dev.gpumedic.evidence.kube;

import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.support.document.Quantity;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A container's spec. An init container with {@code restartPolicy} Always is a sidecar. */
public record Container(
    String name,
    String image,
    String restartPolicy,
    List<String> command,
    List<String> args,
    List<Variable> env,
    Resources resources,
    List<Port> ports,
    List<Mount> volumeMounts,
    Optional<Probe> livenessProbe,
    Optional<Probe> readinessProbe,
    Optional<Probe> startupProbe,
    SecurityContext securityContext) {

  public Container {
    command = Redaction.arguments(command);
    args = Redaction.arguments(args);
  }

  /** An environment variable. Only the stack's own settings keep their values. */
  public record Variable(String name, String value, Optional<ValueSource> valueFrom) {
    public Variable {
      value = Redaction.environmentValue(name, value);
    }
  }

  /** Says that a variable's value comes from elsewhere, and so is not known. */
  public record ValueSource() {}

  /** In a template, a request that is missing equals its limit. */
  public record Resources(Map<String, Quantity> requests, Map<String, Quantity> limits) {}

  /** {@code hostPort} is 0 when there is none. */
  public record Port(
      String name, int containerPort, int hostPort, String hostIP, String protocol) {}

  /** A volume's place in the container. */
  public record Mount(String name, String mountPath, String subPath) {}

  /** A probe's timing, and where it connects if it does. */
  public record Probe(
      int initialDelaySeconds,
      int periodSeconds,
      int failureThreshold,
      int timeoutSeconds,
      Optional<Endpoint> httpGet,
      Optional<Endpoint> tcpSocket) {
    /** The zeroes of a manifest stand for the API server's defaults. */
    public int period() {
      return periodSeconds == 0 ? 10 : periodSeconds;
    }

    /** The seconds after the container's start at which it gives up. */
    public int deadline() {
      return initialDelaySeconds + period() * (failureThreshold == 0 ? 3 : failureThreshold);
    }
  }

  /** {@code port} is a number or the name of one of the container's ports. */
  public record Endpoint(String port, String path, String scheme, List<Header> httpHeaders) {
    public Endpoint {
      path = Redaction.text(path);
    }
  }

  /** Its value is not read, since it may be a credential. */
  public record Header(String name) {}

  /** Its privileges. */
  public record SecurityContext(
      boolean privileged, Optional<Long> runAsUser, Capabilities capabilities) {}

  /** Linux capabilities. */
  public record Capabilities(List<String> add) {}

  public Optional<String> variable(String wanted) {
    return env.stream()
        .filter(each -> each.name().equals(wanted))
        .map(Variable::value)
        .reduce((first, last) -> last);
  }
}
