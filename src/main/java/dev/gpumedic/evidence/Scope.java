package dev.gpumedic.evidence;

import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Pod;

/** The part of a cluster that a list covers. Outside it, absence and sums are unknown. */
public sealed interface Scope {
  Scope ALL = new All();

  /** Pods that are bound to no node. */
  Scope UNBOUND = new OnNode("");

  /** Pods that are not running and ready, or that have restarted in the last two days. */
  Scope TROUBLED = new Troubled();

  boolean includes(Scope other);

  boolean holds(ApiObject object);

  /** Such as " in namespace ml"; empty for the whole cluster. */
  String phrase();

  /** The whole cluster. */
  record All() implements Scope {
    @Override
    public boolean includes(Scope other) {
      return true;
    }

    @Override
    public boolean holds(ApiObject object) {
      return true;
    }

    @Override
    public String phrase() {
      return "";
    }
  }

  /** One namespace. */
  record InNamespace(String namespace) implements Scope {
    @Override
    public boolean includes(Scope other) {
      return equals(other) || (other instanceof Named named && named.namespace().equals(namespace));
    }

    @Override
    public boolean holds(ApiObject object) {
      return object.namespace().equals(namespace);
    }

    @Override
    public String phrase() {
      return " in namespace " + namespace;
    }
  }

  /** The pods of one node. */
  record OnNode(String node) implements Scope {
    @Override
    public boolean includes(Scope other) {
      return equals(other);
    }

    @Override
    public boolean holds(ApiObject object) {
      return object instanceof Pod pod && pod.spec().nodeName().equals(node);
    }

    @Override
    public String phrase() {
      return node.isEmpty() ? " that wait for a node" : " on node " + node;
    }
  }

  /** A source may read more than this, so nothing is concluded from a pod's absence in it. */
  record Troubled() implements Scope {
    @Override
    public boolean includes(Scope other) {
      return equals(other);
    }

    @Override
    public boolean holds(ApiObject object) {
      return false;
    }

    @Override
    public String phrase() {
      return " that are in trouble";
    }
  }

  /** One object; the namespace is empty for a cluster-scoped kind. */
  record Named(String namespace, String name) implements Scope {
    @Override
    public boolean includes(Scope other) {
      return equals(other);
    }

    @Override
    public boolean holds(ApiObject object) {
      return object.name().equals(name) && object.namespace().equals(namespace);
    }

    @Override
    public String phrase() {
      return " named " + (namespace.isEmpty() ? name : namespace + "/" + name);
    }
  }
}
