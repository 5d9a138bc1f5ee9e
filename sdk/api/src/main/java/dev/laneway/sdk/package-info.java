/**
 * What every kind of plugin shares.
 *
 * <p>A plugin is a jar that lists its extensions in {@code META-INF/services}, under the name of the interface that
 * each implements: {@link dev.laneway.sdk.channel.ChannelAdapter}, {@link dev.laneway.sdk.runtime.AgentRuntime},
 * {@link dev.laneway.sdk.filter.Filter}, {@link dev.laneway.sdk.tool.Tool}, {@link dev.laneway.sdk.command.Command},
 * {@link dev.laneway.sdk.event.Listener}, {@link dev.laneway.sdk.queue.DropStrategy} or
 * {@link dev.laneway.sdk.queue.DebounceDefaultsProvider}. An extension's id is the value of {@link jakarta.inject.Named}
 * on its class, or else the id of its plugin. It is built once, through a no-argument or {@link jakarta.inject.Inject}
 * constructor, which may ask for {@link dev.laneway.sdk.PluginConfig} and
 * {@link dev.laneway.sdk.StateDirectory}.
 */
@NullMarked
package dev.laneway.sdk;

import org.jspecify.annotations.NullMarked;
