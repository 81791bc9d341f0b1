package dev.gpumedic.evidence.kube;

import dev.gpumedic.support.document.Quantity;
import java.util.List;
import java.util.Map;

/** A namespace's limits. */
public record ResourceQuota(Meta metadata, Spec spec, Status status) implements ApiObject {
  /** With scopes it counts only some pods. */
  public record Spec(
      Map<String, Quantity> hard, List<String> scopes, ScopeSelector scopeSelector) {}

  /** Scopes, written as expressions. */
  public record ScopeSelector(List<ScopeRule> matchExpressions) {}

  /** One such expression. */
  public record ScopeRule(String scopeName, String operator, List<String> values) {}

  /** What is counted against it now. */
  public record Status(Map<String, Quantity> used) {}
}
