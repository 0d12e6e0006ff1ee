"""What a campaign file may say."""
