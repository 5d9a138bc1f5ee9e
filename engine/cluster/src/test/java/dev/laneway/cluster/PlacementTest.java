package dev.laneway.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlacementTest {
    private static final List<String> SHARDS =
            List.of("shard:0", "shard:1", "shard:2", "shard:3", "shard:4", "shard:5");

    @Test
    void aNewNodeGetsItsShareAndNothingElseMoves() {
        var homes = Map.of("a", SHARDS.subList(0, 3), "b", SHARDS.subList(3, 6), "new", List.<String>of());

        assertThat(new Placement<>(homes, (node, unit) -> true).misplaced())
                .containsExactlyInAnyOrder("shard:0", "shard:3");
    }

    @Test
    void eachKindIsSpreadByItself() {
        var homes = Map.of("a", SHARDS.subList(0, 2), "b", List.of("channel:x", "channel:y"));
        Placement<String> placement = new Placement<>(homes, (node, unit) -> true);

        assertThat(placement.bestFor("shard:2")).contains("b");
        assertThat(placement.bestFor("channel:z")).contains("a");
        assertThat(placement.misplaced()).containsExactlyInAnyOrder("shard:0", "channel:x");
    }

    @Test
    void aDifferenceOfOneMovesNothing() {
        var homes = Map.of("a", SHARDS.subList(0, 3), "b", SHARDS.subList(3, 5));

        assertThat(new Placement<>(homes, (node, unit) -> true).misplaced()).isEmpty();
    }

    @Test
    void aUnitGoesOnlyToANodeThatPlacesIt() {
        var homes = Map.of("old", List.of("channel:x"), "new", List.of("channel:y", "channel:z"));
        Placement<String> placement = new Placement<>(homes, (node, unit) -> node.equals("new"));

        assertThat(placement.bestFor("channel:w")).contains("new");
        assertThat(placement.misplaced()).containsExactly("channel:x");
    }

    @Test
    void aUnitThatNobodyPlacesCountsForNothing() {
        var homes = Map.of("a", List.of("channel:gone", "channel:gone-too", "channel:x"), "b", List.<String>of());
        Placement<String> placement = new Placement<>(homes, (node, unit) -> !unit.contains("gone"));

        assertThat(placement.bestFor("channel:gone")).isEmpty();
        assertThat(placement.misplaced()).isEmpty();
    }
}
