"""Prints a user's recommendations, each with the history items that explain it.

Generate the stubs first, as docs/clients.md shows. Usage: recommend.py HOST:PORT TARGET USER
"""

import sys

import grpc
from bridgerec.v1 import recommendation_pb2, recommendation_pb2_grpc


def main(address: str, target_domain: str, user_id: str) -> None:
    options = [("grpc.lb_policy_name", "round_robin")]
    with grpc.insecure_channel(address, options) as channel:
        stub = recommendation_pb2_grpc.RecommendationServiceStub(channel)
        request = recommendation_pb2.RecommendRequest(
            target_domain=target_domain, user_id=user_id, page_size=5, explain=True
        )
        for item in stub.Recommend(request, timeout=5).items:
            reasons = ", ".join(reason.item_id for reason in item.reasons)
            print(f"{item.item_id}: because of {reasons or 'its popularity'}")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
