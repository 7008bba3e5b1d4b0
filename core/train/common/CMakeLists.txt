bridgerec_add_target(bridgerec_train_common STATIC
  SOURCES hyperparameter_record.cc hyperparameter_record.h model_names.cc model_names.h progress.cc
          progress.h train_options.h train_result.h
  PUBLIC bridgerec_model bridgerec_store_proto
  PRIVATE bridgerec_base)
