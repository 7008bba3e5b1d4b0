#pragma once

#include <cstdint>

namespace bridgerec {

// The remedies that errors of this library carry; see WithRemedy.
enum class StoreRemedy : uint8_t {
  // The catalog shrank. Publish a file of changes as an update, or force the change if the other
  // items are withdrawn. No argument.
  kUpdateOrForceCatalog,
  // No catalog id matches an item. Correct the catalog's column mapping, or force the change. No
  // argument.
  kCheckCatalogColumns,
  // The stored catalog is corrupt. Delete it, and publish it in full with its private names. No
  // argument.
  kRepublishCatalog,
  // Correct an element of CatalogChange::make_private. The argument is that element.
  kCorrectPrivateName,
  // Correct an element of CatalogChange::make_public. The argument is that element.
  kCorrectPublicName,
  // If a private category was renamed, make its new name private and its old name public. The
  // argument is the old name.
  kRenamePrivateCategory,
};

}  // namespace bridgerec
