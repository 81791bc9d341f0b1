package dev.gpumedic.evidence.kube;

import dev.gpumedic.evidence.redaction.Redaction;
import dev.gpumedic.support.document.Binder;
import dev.gpumedic.support.document.Documents;
import dev.gpumedic.support.document.Tree;
import org.jspecify.annotations.Nullable;

/** An object of a declared kind. It keeps every field, as JSON, which takes the least memory. */
public final class DeclaredObject implements ApiObject, Binder.Whole {
  private final Meta metadata;
  private final String json;

  DeclaredObject(Tree object) {
    Tree meta = object.at("metadata");
    metadata = Documents.read(meta.isNull() ? "{}" : meta.json(), Meta.class);
    boolean noManagerMatters = metadata.managedFields().isEmpty();
    json = object.with("metadata", noManagerMatters ? meta.without("managedFields") : meta).json();
  }

  @Override
  public Meta metadata() {
    return metadata;
  }

  /** Every field, redacted. */
  public Tree fields() {
    return Redaction.object(as(Tree.class));
  }

  /** Bound to a record, as a kind that is read straight into one would be. */
  public <T> T as(Class<T> type) {
    return Documents.read(json, type);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DeclaredObject object && object.json.equals(json);
  }

  @Override
  public int hashCode() {
    return json.hashCode();
  }
}
