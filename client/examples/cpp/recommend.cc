// Prints a user's recommendations, one item id per line.

#include <chrono>
#include <iostream>

#include <bridgerec/client.h>

int main(int argc, char** argv) {
  if (argc != 4) {
    std::cerr << "usage: recommend HOST:PORT TARGET USER\n";
    return 2;
  }
  bridgerec::ClientOptions options;
  options.addresses = {argv[1]};
  options.deadline = std::chrono::seconds(5);
  const bridgerec::Client client(options);

  bridgerec::v1::RecommendRequest request;
  request.set_target_domain(argv[2]);
  request.set_user_id(argv[3]);
  bridgerec::v1::RecommendResponse response;
  if (const absl::Status status = client.Recommend(request, response); !status.ok()) {
    std::cerr << status << '\n';
    return 1;
  }
  for (const auto& item : response.items()) std::cout << item.item_id() << '\n';
}
