/// Long-range attachments (Kim, Chentanez and Müller, 2012).
///
/// A sweep passes a pin's pull on by only a link or two, so a fine cloth that hangs from a few pins would stretch there
/// like rubber. But if no link stretches, no node can be farther from a pin than any chain of links between them is
/// long. A tether enforces that directly. It forbids nothing that the links allow.
#pragma once

#include "engine/soft/particle.hpp"
#include "engine/soft/soft_body.hpp"

#include <span>

namespace narrowscope {

struct Tether {
    std::uint32_t node = 0;
    std::uint32_t pin = 0;
    Real length = 0;
};

/// Ties each free node to the nearest few groups of pins that structural links lead to. A group is a connected set.
[[nodiscard]] std::vector<Tether> make_tethers(const SoftBody& body);

/// Draws each node that has strayed too far back towards its pin, in a substep of `h` seconds.
void pull_tethers(std::span<const Tether> tethers, std::span<Particle> particles, Real h);

}  // namespace narrowscope
