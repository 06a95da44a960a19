// What can be known before a campaign's first run is checked then, and not after its baseline.
#pragma once

#include "campaign/campaign.h"
#include "os/boot/boot.h"

namespace mitibench::campaign {

/// The method that the campaign's `boot_method` comes to on this machine.
os::BootMethod boot_method_of(const Campaign& campaign);

/// Throws InputError if the campaign could never finish here. Returns warnings.
Words check_at_start(const Campaign& campaign, const model::State& state, bool unattended);

}  // namespace mitibench::campaign
