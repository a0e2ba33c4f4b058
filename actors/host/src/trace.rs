//! One line of trace for each message that an actor has handled.

/// The `tracing` target of those lines. Their fields are `from`, `to` and, for an actor that serves one
/// member, `player`. Their text begins with the name of the message.
pub const MESSAGE_TRACE_TARGET: &str = "actor_messages";

/// Call it once the message has had its effect. Tests crash an actor there.
macro_rules! trace_message {
    ($from:ident -> $to:ident $(($player:expr))?, $($text:tt)+) => {
        tracing::trace!(
            target: crate::MESSAGE_TRACE_TARGET,
            from = stringify!($from),
            to = stringify!($to),
            $(player = $player.0,)?
            $($text)+
        )
    };
}

pub(crate) use trace_message;
