// Opens a gallery of release 0.1.0, which kept no digests of its files and no note of its source.
#pragma once

#include "gallery/ledger.h"

// Completes the ledger's listings. Then the destination adopts what can be shown to be unedited,
// and made from these photos: images, and those of `pages` that the release wrote.
void legacy_adopt(Ledger *ledger, Photos photos, const Output *pages);
