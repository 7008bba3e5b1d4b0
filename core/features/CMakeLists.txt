bridgerec_add_target(bridgerec_features STATIC
  SOURCES item_statistics.h user_features.cc user_features.h user_rating_features.cc
          user_rating_features.h
  PUBLIC bridgerec_dataset bridgerec_math)
