package dev.gpumedic.evidence;

import dev.gpumedic.evidence.kube.ApiObject;
import dev.gpumedic.evidence.kube.Kind;
import dev.gpumedic.evidence.redaction.Redaction;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * All that is known about a cluster at one moment. Immutable. A read of something that is not here
 * throws {@link Unknown} with what would supply it.
 */
public final class Snapshot {
  private final Instant now;
  private final Map<Kind<?>, Inventory<?>> inventories;
  private final Map<Need, CommandOutput> outputs;
  private final Map<String, HostEvidence> hosts;
  private final Map<Need, Unread> unread;
  private final Function<Need, Optional<Unread>> absent;

  private Snapshot(Builder builder) {
    absent = builder.absent;
    now = builder.now;
    inventories = new LinkedHashMap<>(builder.inventories);
    outputs = Collections.unmodifiableMap(new LinkedHashMap<>(builder.outputs));
    hosts = Collections.unmodifiableMap(new TreeMap<>(builder.hosts));
    unread = Collections.unmodifiableMap(new LinkedHashMap<>(builder.unread));
  }

  public static Builder at(Instant now) {
    return new Builder(now);
  }

  public Builder toBuilder() {
    return new Builder(now).merge(this).absent(absent);
  }

  /** "Now" for every age in a diagnosis. */
  public Instant now() {
    return now;
  }

  /** Every object of the kind in the scope. */
  public <T extends ApiObject> List<T> list(Kind<T> kind, Scope scope) {
    Inventory<T> inventory = inventory(kind);
    if (inventory.covers(scope)) {
      return inventory.within(scope);
    }
    // A role that may not list all pods may not list a node's pods either: do not ask per node.
    Need everywhere = new Need.Listing(kind, Scope.ALL);
    boolean hopeless = scope instanceof Scope.OnNode && unread.containsKey(everywhere);
    throw Unknown.needing(hopeless ? everywhere : new Need.Listing(kind, scope));
  }

  public <T extends ApiObject> List<T> list(Kind<T> kind) {
    return list(kind, Scope.ALL);
  }

  /** Empty only when the object is known not to exist. */
  public <T extends ApiObject> Optional<T> find(Kind<T> kind, String namespace, String name) {
    return list(kind, new Scope.Named(namespace, name)).stream().findFirst();
  }

  /** The objects that happen to be known. Their absence proves nothing. */
  public <T extends ApiObject> List<T> seen(Kind<T> kind) {
    return inventory(kind).items();
  }

  public <T extends ApiObject> Inventory<T> inventory(Kind<T> kind) {
    return kind.isBound()
        ? inventoryIn(inventories, kind.stored()).boundTo(kind)
        : inventoryIn(inventories, kind);
  }

  /** Empty when the container has printed nothing, or has not run. */
  public String log(Need.Log need) {
    return output(need).text();
  }

  public CommandOutput exec(Need.Exec need) {
    return output(need);
  }

  public String page(Need.Http need) {
    return output(need).text();
  }

  public HostEvidence host(String node) {
    HostEvidence host = hosts.get(node);
    if (host == null) {
      throw Unknown.needing(new Need.OnHost(node));
    }
    return host;
  }

  public boolean has(Need need) {
    if (need instanceof Need.Listing listing) {
      return inventory(listing.kind()).covers(listing.scope());
    }
    if (need instanceof Need.OnHost onHost) {
      return hosts.containsKey(onHost.node());
    }
    return outputs.containsKey(need);
  }

  /** Why a need is not met. Empty if it is, or may yet be. */
  public Optional<Unread> whyUnread(Need need) {
    return has(need)
        ? Optional.empty()
        : Optional.ofNullable(unread.get(need)).or(() -> absent.apply(need));
  }

  public Set<Kind<?>> kinds() {
    return Collections.unmodifiableSet(inventories.keySet());
  }

  /** Logs, pages, and the output of commands inside pods. */
  public Map<Need, CommandOutput> outputs() {
    return outputs;
  }

  public Map<String, HostEvidence> hosts() {
    return hosts;
  }

  public Map<Need, Unread> unread() {
    return unread;
  }

  private CommandOutput output(Need need) {
    CommandOutput output = outputs.get(need);
    if (output == null) {
      throw Unknown.needing(need);
    }
    return output;
  }

  @SuppressWarnings("unchecked") // Each inventory is stored under its own kind.
  private static <T extends ApiObject> Inventory<T> inventoryIn(
      Map<Kind<?>, Inventory<?>> inventories, Kind<T> kind) {
    if (kind.isBound()) {
      throw new IllegalArgumentException(kind + " is declared; add its objects under stored()");
    }
    Inventory<?> inventory = inventories.get(kind);
    return inventory == null ? Inventory.empty() : (Inventory<T>) inventory;
  }

  /** Collects evidence, from several threads if need be. Text is redacted on the way in. */
  public static final class Builder {
    private Instant now;
    private final Map<Kind<?>, Inventory<?>> inventories = new LinkedHashMap<>();
    private final Map<Need, CommandOutput> outputs = new LinkedHashMap<>();
    private final Map<String, HostEvidence> hosts = new HashMap<>();
    private final Map<Need, Unread> unread = new LinkedHashMap<>();

    private Function<Need, Optional<Unread>> absent = need -> Optional.empty();

    private Builder(Instant now) {
      this.now = now;
    }

    public synchronized Builder now(Instant instant) {
      now = instant;
      return this;
    }

    /** Adds a complete list: anything else that was known in the scope is gone. */
    public synchronized <T extends ApiObject> Builder list(
        Kind<T> kind, Scope scope, Collection<T> items) {
      inventories.put(
          kind, inventoryIn(inventories, kind).with(items, List.of(scope), scope::holds));
      return this;
    }

    /** Adds or replaces objects, and records the scopes, if any, that are now complete. */
    public synchronized <T extends ApiObject> Builder objects(
        Kind<T> kind, Collection<T> items, Collection<Scope> covered) {
      inventories.put(kind, inventoryIn(inventories, kind).with(items, covered, item -> false));
      return this;
    }

    public synchronized <T extends ApiObject> Builder remove(Kind<T> kind, Predicate<T> gone) {
      inventories.put(kind, inventoryIn(inventories, kind).with(List.of(), List.of(), gone));
      return this;
    }

    public Builder log(Need.Log need, String text) {
      return output(need, new CommandOutput(text, 0));
    }

    public Builder exec(Need.Exec need, CommandOutput output) {
      return output(need, output);
    }

    public Builder page(Need.Http need, String text) {
      return output(need, new CommandOutput(text, 0));
    }

    public synchronized Builder host(HostEvidence host) {
      hosts.put(host.node(), host.redacted());
      return this;
    }

    public synchronized Builder unread(Need need, Unread why) {
      unread.put(need, why);
      return this;
    }

    /** For a source that knows what it lacks before it is asked. Each asking costs a round. */
    public synchronized Builder absent(Function<Need, Optional<Unread>> why) {
      absent = why;
      return this;
    }

    /** Drops stale logs, pages, hosts and failed reads, so that they are asked for again. */
    public synchronized Builder forget(Predicate<Need> stale) {
      outputs.keySet().removeIf(stale);
      unread.keySet().removeIf(stale);
      hosts.keySet().removeIf(node -> stale.test(new Need.OnHost(node)));
      return this;
    }

    /** Drops all that is known of a kind, so that it is asked for again. */
    public synchronized Builder forget(Kind<?> kind) {
      inventories.remove(kind);
      return this;
    }

    /** Adds all of another snapshot, which wins where both know the same thing. */
    public synchronized Builder merge(Snapshot other) {
      other.inventories.keySet().forEach(kind -> merge(kind, other));
      outputs.putAll(other.outputs);
      hosts.putAll(other.hosts);
      unread.putAll(other.unread);
      return this;
    }

    public synchronized Snapshot build() {
      return new Snapshot(this);
    }

    private <T extends ApiObject> void merge(Kind<T> kind, Snapshot other) {
      Inventory<T> theirs = other.inventory(kind);
      if (inventories.putIfAbsent(kind, theirs) != null) {
        objects(kind, theirs.items(), theirs.coverage());
      }
    }

    private Builder output(Need need, CommandOutput output) {
      CommandOutput redacted = new CommandOutput(Redaction.text(output.text()), output.exit());
      synchronized (this) {
        outputs.put(need, redacted);
      }
      return this;
    }
  }
}
