package dev.laneway.core.cluster;

import dev.laneway.core.api.Load;
import dev.laneway.core.event.Diagnosis;
import dev.laneway.core.lane.LaneView;
import java.util.List;

/** What one node has to do. Those of all nodes add up to the cluster's. */
public record Activity(Load load, List<LaneView> lanes, List<Diagnosis> findings) {}
